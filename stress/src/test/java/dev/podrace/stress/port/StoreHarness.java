package dev.podrace.stress.port;

import static dev.podrace.stress.lincheck.Scenario.FRESH;
import static dev.podrace.stress.lincheck.Scenario.given;
import static dev.podrace.stress.port.Refusals.orRefusal;
import static dev.podrace.stress.port.Refusals.require;

import dev.podrace.model.api.ApiStore;
import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.Kind;
import dev.podrace.model.api.Metadata;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.Patch;
import dev.podrace.model.api.Stamp;
import dev.podrace.model.api.StoreView;
import dev.podrace.model.api.Table;
import dev.podrace.model.api.Target;
import dev.podrace.model.api.View;
import dev.podrace.model.api.WatchEvent;
import dev.podrace.model.port.PortException;
import dev.podrace.stress.lincheck.Calls;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The store, and so every view of it, on notes that have a version and a status. */
final class StoreHarness {
  private record Note(String name, long version, int text, int status) {
    Note withText(int other) {
      return new Note(name, version, other, status);
    }

    Note withStatus(int other) {
      return new Note(name, version, text, other);
    }
  }

  private record NoteKind() implements Kind.WithStatus<Note> {
    @Override
    public String name() {
      return "note";
    }

    @Override
    public Metadata metadataOf(Note note) {
      return Metadata.of(Name.of(note.name())).withStamp(Stamp.of("", note.version()));
    }

    @Override
    public Note withMetadata(Note note, Metadata metadata) {
      return new Note(note.name(), metadata.stamp().version(), note.text(), note.status());
    }

    @Override
    public Note withStatusOf(Note note, Optional<Note> source) {
      return note.withStatus(source.map(Note::status).orElse(0));
    }

    @Override
    public List<String> keysOf(Note note) {
      return List.of("text " + note.text());
    }
  }

  private static final Target A = Target.of(Name.of("a"));

  @SuppressWarnings("unchecked") // A class literal cannot name View<Note>.
  static final PortHarness<?> HARNESS =
      PortHarness.of(
          "StoreView",
          (Class<View<Note>>) (Class<?>) View.class,
          (Table<Note> table) -> new ApiStore().view(new NoteKind(), table.writable()),
          StoreView::snapshot,
          Table.empty(),
          Specification::new,
          calls(),
          PortHarness.each(
              List.of(
                  FRESH.race("create a", "create a"),
                  FRESH.race("put a", "put a"),
                  FRESH.race("create a", "watch"),
                  given("create a").race("update a from 1", "report a"),
                  given("create a").race("edit a", "edit a"),
                  given("create a").race("put a", "delete a"),
                  given("create a").race("delete a", "get a"),
                  given("create a").race("create b", "list"),
                  given("create a").race("edit a", "find"),
                  given("watch", "create a").race("watch", "edit a"),
                  given("watch").race("close", "create a")),
              "list",
              "watch"));

  private StoreHarness() {}

  private static Calls<View<Note>> calls() {
    return new Calls<View<Note>>()
        .ask("create a", view -> orRefusal(() -> view.create(new Note("a", 0, 0, 0))))
        .ask("create b", view -> orRefusal(() -> view.create(new Note("b", 0, 0, 0))))
        .ask("put a", view -> view.put(new Note("a", 0, 7, 0)))
        .ask("update a from 1", view -> orRefusal(() -> view.update(new Note("a", 1, 5, 0))))
        .ask("edit a", view -> orRefusal(() -> view.patch(A, old -> old.withText(old.text() + 1))))
        .ask("report a", view -> orRefusal(() -> view.patchStatus(A, old -> old.withStatus(1))))
        .ask("delete a", view -> orRefusal(() -> view.delete(A, Deletion.NOW)))
        .ask("get a", view -> view.get(A.name()))
        .ask("list", View::list)
        .ask("find", view -> view.find("text 0"))
        .ask("watch", view -> view.nextEvent("w"))
        .tell("close", view -> view.closeWatch("w"));
  }

  private static final class Specification implements View<Note> {
    private final Map<String, Note> notes = new TreeMap<>();
    private final List<WatchEvent<Note>> backlog = new ArrayList<>();
    private boolean watched;

    @Override
    public List<Note> list() {
      return List.copyOf(notes.values());
    }

    @Override
    public List<Note> find(String key) {
      return list().stream().filter(note -> key.equals("text " + note.text())).toList();
    }

    @Override
    public Optional<Note> get(Name name) {
      return Optional.ofNullable(notes.get(name.name()));
    }

    @Override
    public Note create(Note note) {
      require(!notes.containsKey(note.name()), PortException.Kind.CONFLICT);
      return store(note);
    }

    @Override
    public Note update(Note note) {
      require(find().version() == note.version(), PortException.Kind.CONFLICT);
      return put(note);
    }

    @Override
    public Note put(Note note) {
      return notes.containsKey("a") ? patch(A, old -> old.withText(note.text())) : create(note);
    }

    @Override
    public Note patch(Target target, Patch<Note> patch) {
      Note next = patch.applyTo(find());
      return next.equals(find()) ? next : store(next);
    }

    @Override
    public Note patchStatus(Target target, Patch<Note> patch) {
      return patch(target, patch);
    }

    @Override
    public Note delete(Target target, Deletion how) {
      backlog.add(new WatchEvent.Deleted<>(find()));
      return notes.remove("a");
    }

    @Override
    public Optional<WatchEvent<Note>> nextEvent(String watch) {
      if (!watched) {
        watched = true;
        backlog.clear();
        return Optional.of(new WatchEvent.Listed<>(list()));
      }
      return backlog.isEmpty() ? Optional.empty() : Optional.of(backlog.remove(0));
    }

    @Override
    public void closeWatch(String watch) {
      watched = false;
    }

    @Override
    public void onChanged(Runnable listener) {}

    @Override
    public void onEvent(String watch, Runnable listener) {}

    private Note find() {
      require(notes.containsKey("a"), PortException.Kind.NOT_FOUND);
      return notes.get("a");
    }

    private Note store(Note note) {
      Note next = new Note(note.name(), note.version() + 1, note.text(), note.status());
      notes.put(next.name(), next);
      backlog.add(new WatchEvent.Changed<>(next));
      return next;
    }
  }
}

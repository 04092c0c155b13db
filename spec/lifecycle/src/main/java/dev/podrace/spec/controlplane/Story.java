package dev.podrace.spec.controlplane;

import static java.util.stream.Collectors.joining;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.Event;
import dev.podrace.explorer.State;
import dev.podrace.explorer.Step;
import dev.podrace.explorer.Variable;
import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.Table;
import dev.podrace.model.api.Target;
import dev.podrace.model.api.WatchEvent;
import dev.podrace.spec.controller.Controller;
import dev.podrace.spec.world.Narrator;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The narrator of every controller's scenario, which gives it words for its calls and values. */
final class Story implements Narrator {
  private record Phrase(Predicate<Event> when, String format) {}

  private final List<Phrase> phrases = new ArrayList<>();
  private final Map<Class<?>, Function<Object, String>> words = new HashMap<>();
  private final List<Function<State, String>> panels = new ArrayList<>();
  private final Map<String, String> lanes = new ConcurrentHashMap<>();
  private final Map<String, String> parties = new HashMap<>();
  private Optional<Narrator> others = Optional.empty();

  Story() {
    words(Name.class, Name::name);
    words(Target.class, target -> target.name().name());
    words(Deletion.class, how -> how.orphans() ? ", asking that its dependents stay" : "");
    words(Table.class, table -> told(table.list()));
    words(WatchEvent.Listed.class, all -> "the full list, " + told(all.objects()));
    words(WatchEvent.Changed.class, event -> told(event.object()) + " is new or changed");
    words(WatchEvent.Deleted.class, event -> told(event.object()) + " is deleted");
  }

  /** Says how a value of this class reads. */
  <T> void words(Class<T> type, Function<T, String> how) {
    words.put(type, value -> how.apply(type.cast(value)));
  }

  /**
   * Tells these calls, in place of any earlier phrase. The format takes the words for the call's
   * arguments, and those for its reply follow if it ends in a colon.
   */
  void say(Predicate<Call> calls, String format) {
    sayIf(event -> calls.test(event.call()), format);
  }

  void sayIf(Predicate<Event> when, String format) {
    phrases.add(0, new Phrase(when, format));
  }

  /** Adds a line to the description of a state. */
  void show(String heading, Function<State, ?> value) {
    panels.add(state -> heading + ": " + told(value.apply(state)));
  }

  void inLane(String actor, String lane) {
    lanes.put(actor, lane);
  }

  /** Gives the calls on an object a lane in a sequence diagram. */
  void atParty(Variable<?> object, String party) {
    parties.put(object.name(), party);
  }

  /** Leaves every actor that has no lane here to another narrator. */
  void leaveOthersTo(Narrator narrator) {
    others = Optional.of(narrator);
  }

  /** Returns the words for a value. */
  String told(@Nullable Object value) {
    if (value instanceof Optional<?> one) {
      return one.map(this::told).orElse("not there");
    }
    if (value instanceof Collection<?> all) {
      return all.isEmpty() ? "none" : all.stream().map(this::told).collect(joining(", "));
    }
    if (value instanceof Map<?, ?> map) {
      return told(
          map.entrySet().stream()
              .map(entry -> told(entry.getKey()) + " (" + told(entry.getValue()) + ")")
              .toList());
    }
    return value == null ? "" : words.getOrDefault(value.getClass(), String::valueOf).apply(value);
  }

  @Override
  public Optional<String> tell(Step step) {
    return otherNarratorOf(step.event().actor())
        .map(other -> other.tell(step))
        .orElseGet(() -> own(step));
  }

  @Override
  public String laneOf(String actor) {
    return otherNarratorOf(actor)
        .map(other -> other.laneOf(actor))
        .orElse(lanes.getOrDefault(actor, actor));
  }

  @Override
  public Optional<String> partyOf(Event event) {
    return otherNarratorOf(event.actor())
        .map(other -> other.partyOf(event))
        .orElse(Optional.ofNullable(parties.get(event.call().target())));
  }

  @Override
  public List<String> describe(State state) {
    return panels.stream().map(panel -> panel.apply(state)).toList();
  }

  private Optional<Narrator> otherNarratorOf(String actor) {
    return others.filter(any -> !lanes.containsKey(actor));
  }

  private Optional<String> own(Step step) {
    Event event = step.event();
    return switch (event.call().method()) {
      case "restart" -> Optional.of("restarts, and loses its memory");
      case "throw" -> Optional.of("crashes: " + event.error());
      default ->
          phrases.stream()
              .filter(phrase -> phrase.when().test(event))
              .findFirst()
              .map(phrase -> sentence(phrase.format(), step));
    };
  }

  private String sentence(String format, Step step) {
    Event event = step.event();
    String action = format.formatted(event.call().arguments().stream().map(this::told).toArray());
    String error = event.error();
    if (error == null) {
      return format.endsWith(":") ? action + " " + told(event.reply()) : action;
    }
    String outcome =
        step.fault() == null
            ? "refused, " + error.substring(error.indexOf(':') + 1).trim()
            : step.fault().equals(Controller.TIMES_OUT)
                ? "the call times out, but takes effect"
                : "the call fails";
    return action + (format.endsWith(":") ? " " : ": ") + outcome;
  }
}

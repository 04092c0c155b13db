package dev.podrace.model.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.port.PortException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** What holds after each request of any series. */
class StoreLawsTest {
  enum Verb {
    CREATE,
    EDIT,
    REPORT,
    HOLD,
    RELEASE,
    DELETE,
    FORGE
  }

  record Request(Verb verb, String name, int value) {
    /** Says whether it was accepted. */
    boolean sendTo(View<Custom> view) {
      Target target = Target.of(Name.of(name));
      try {
        switch (verb) {
          case CREATE -> view.create(Custom.of(name));
          case EDIT -> view.patch(target, old -> old.with("spec", value));
          case REPORT -> view.patchStatus(target, old -> old.with("status", value));
          case HOLD -> view.patch(target, old -> old.held("x"));
          case RELEASE -> view.patch(target, Custom::held);
          case DELETE -> view.delete(target, new Deletion(Duration.ofSeconds(value), false));
          case FORGE ->
              view.patch(
                  target,
                  old -> new Custom(old.metadata().withStamp(Stamp.of("x", 9)), old.body()));
        }
        return true;
      } catch (PortException refused) {
        return false;
      }
    }
  }

  @Property(seed = "13", tries = 200, edgeCases = EdgeCasesMode.NONE)
  void aRefusedOrRepeatedRequestChangesNothing(@ForAll("requests") List<Request> requests) {
    StoreView<Custom> view = new ApiStore().view(Custom.KIND);
    AtomicInteger changes = new AtomicInteger();
    view.onChanged(changes::incrementAndGet);
    for (Request request : requests) {
      Table<Custom> before = view.snapshot();
      boolean accepted = request.sendTo(view);
      Table<Custom> after = view.snapshot();
      request.sendTo(view);

      assertThat(view.snapshot()).isEqualTo(accepted ? after : before);
      assertThat(changes.getAndSet(0)).isEqualTo(after.equals(before) ? 0 : 1);
    }
  }

  @Property(seed = "14", tries = 200, edgeCases = EdgeCasesMode.NONE)
  void onlyTheServerWritesTheStamp(@ForAll("requests") List<Request> requests) {
    View<Custom> view = new ApiStore().view(Custom.KIND);
    Set<String> uids = new HashSet<>();
    for (Request request : requests) {
      Optional<Custom> before = view.get(Name.of(request.name()));
      request.sendTo(view);
      Optional<Custom> after = view.get(Name.of(request.name()));
      if (before.isPresent() && after.isPresent()) {
        assertFollows(before.get(), after.get(), request);
      } else if (after.isPresent()) {
        assertThat(uids.add(after.get().stamp().uid())).isTrue();
      } else if (before.isPresent()) {
        assertThat(request.verb())
            .isEqualTo(before.get().metadata().finalizers().isEmpty() ? Verb.DELETE : Verb.RELEASE);
        assertThat(request.verb() == Verb.DELETE ? request.value() : graceOf(before.get()))
            .isZero();
      }
    }
  }

  @Property(seed = "15", tries = 200, edgeCases = EdgeCasesMode.NONE)
  void aWatchPassesThroughEveryStateInOrder(@ForAll("requests") List<Request> requests) {
    View<Custom> view = new ApiStore().view(Custom.KIND);
    view.nextEvent("w");
    List<List<Custom>> states = new ArrayList<>();
    view.onChanged(() -> states.add(view.list()));
    requests.forEach(request -> request.sendTo(view));

    Map<Name, Custom> copy = new TreeMap<>();
    for (List<Custom> state : states) {
      WatchEvent<Custom> event = view.nextEvent("w").orElseThrow();
      if (event instanceof WatchEvent.Changed<Custom> changed) {
        copy.put(changed.object().metadata().name(), changed.object());
      } else if (event instanceof WatchEvent.Deleted<Custom> deleted) {
        assertThat(copy.remove(deleted.object().metadata().name())).isEqualTo(deleted.object());
      }
      assertThat(List.copyOf(copy.values())).isEqualTo(state);
    }
    assertThat(view.nextEvent("w")).isEmpty();
  }

  @Provide
  Arbitrary<List<Request>> requests() {
    return Combinators.combine(
            Arbitraries.of(Verb.class), Arbitraries.of("a", "b"), Arbitraries.of(0, 1, 2))
        .as(Request::new)
        .list()
        .ofMinSize(10)
        .ofMaxSize(40);
  }

  private static void assertFollows(Custom old, Custom now, Request request) {
    boolean respecified = !Objects.equals(old.body().get("spec"), now.body().get("spec"));
    boolean doomed = old.metadata().isDeleting() != now.metadata().isDeleting();
    boolean changed =
        !old.body().equals(now.body())
            || !old.metadata().finalizers().equals(now.metadata().finalizers())
            || graceOf(old) != graceOf(now);
    assertThat(now.stamp().uid()).isEqualTo(old.stamp().uid());
    assertThat(now.stamp().version() - old.stamp().version()).isEqualTo(changed ? 1 : 0);
    assertThat(now.stamp().generation() - old.stamp().generation())
        .isEqualTo(respecified || doomed ? 1 : 0);
    assertThat(graceOf(now))
        .isEqualTo(
            request.verb() == Verb.DELETE ? Math.min(graceOf(old), request.value()) : graceOf(old));
    assertThat(graceOf(now) > 0 || !now.metadata().finalizers().isEmpty()).isTrue();
  }

  private static long graceOf(Custom object) {
    return object.stamp().deletion().map(Duration::toSeconds).orElse(Long.MAX_VALUE);
  }
}

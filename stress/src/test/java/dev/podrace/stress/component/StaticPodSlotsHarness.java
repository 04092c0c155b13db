package dev.podrace.stress.component;

import static dev.podrace.stress.component.Fixtures.A;
import static dev.podrace.stress.component.Fixtures.B;
import static dev.podrace.stress.component.Fixtures.C;
import static dev.podrace.stress.lincheck.Scenario.FRESH;
import static dev.podrace.stress.lincheck.Scenario.given;

import dev.podrace.model.mirror.StaticPodSlots;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import dev.podrace.stress.lincheck.Calls;
import dev.podrace.stress.lincheck.Twin;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Pods A and B are versions of one static pod. Pod C has another name. */
final class StaticPodSlotsHarness {
  static final Harness<StaticPodSlots, Map<PodName, List<PodUid>>> HARNESS =
      new Harness<>(
          "StaticPodSlots",
          StaticPodSlots.class,
          StaticPodSlots::create,
          Map.of(),
          Specification::new,
          calls(),
          Twin.Flaw.CHECK_THEN_ACT,
          List.of(
              FRESH.race("enqueue a", "enqueue b"),
              FRESH.race("enqueue a", "enqueue c"),
              given("enqueue a").race("release a", "enqueue b"),
              given("enqueue a", "enqueue b").race("release a", "release a"),
              given("enqueue a", "enqueue b").race("release a", "may start b")));

  private StaticPodSlotsHarness() {}

  private static Calls<StaticPodSlots> calls() {
    Calls<StaticPodSlots> calls = new Calls<>();
    for (PodUid uid : List.of(A, B, C)) {
      PodName name = PodName.of(uid.equals(C) ? "proxy" : "etcd");
      calls
          .tell("enqueue " + uid, slots -> slots.enqueue(name, uid))
          .ask("may start " + uid, slots -> slots.mayStart(name, uid))
          .ask("release " + uid, slots -> slots.release(name, uid));
    }
    return calls.ask("snapshot", StaticPodSlots::snapshot);
  }

  private static final class Specification implements StaticPodSlots {
    private final Map<PodName, Deque<PodUid>> queues = new HashMap<>();

    @Override
    public void enqueue(PodName name, PodUid uid) {
      if (!queue(name).contains(uid)) {
        queue(name).addLast(uid);
      }
    }

    @Override
    public boolean mayStart(PodName name, PodUid uid) {
      return uid.equals(queue(name).peekFirst());
    }

    @Override
    public Optional<PodUid> release(PodName name, PodUid uid) {
      boolean wasHead = mayStart(name, uid);
      queue(name).remove(uid);
      return Optional.ofNullable(wasHead ? queue(name).peekFirst() : null);
    }

    @Override
    public Map<PodName, List<PodUid>> snapshot() {
      Map<PodName, List<PodUid>> copy = new HashMap<>();
      queues.forEach((name, queue) -> copy.put(name, List.copyOf(queue)));
      copy.values().removeIf(List::isEmpty);
      return copy;
    }

    private Deque<PodUid> queue(PodName name) {
      return queues.computeIfAbsent(name, any -> new ArrayDeque<>());
    }
  }
}

package dev.podrace.stress.component;

import static dev.podrace.stress.component.Fixtures.A;
import static dev.podrace.stress.component.Fixtures.B;
import static dev.podrace.stress.lincheck.Scenario.FRESH;
import static dev.podrace.stress.lincheck.Scenario.given;

import dev.podrace.model.controlplane.scheduler.PodInfo;
import dev.podrace.model.controlplane.scheduler.SchedulingQueue;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import dev.podrace.stress.lincheck.Calls;
import dev.podrace.stress.lincheck.Twin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

final class SchedulingQueueHarness {
  static final Harness<SchedulingQueue, Map<PodUid, PodInfo>> HARNESS =
      new Harness<>(
          "SchedulingQueue",
          SchedulingQueue.class,
          SchedulingQueue::create,
          Map.of(),
          Specification::new,
          calls(),
          Twin.Flaw.DROPPED_LOCK,
          List.of(
              FRESH.race("put a", "put b"),
              FRESH.race("put a", "relabel a"),
              given("put a").race("relabel a", "get a"),
              given("put a").race("remove a", "get a")));

  private SchedulingQueueHarness() {}

  private static Calls<SchedulingQueue> calls() {
    Calls<SchedulingQueue> calls = new Calls<>();
    for (PodUid uid : List.of(A, B)) {
      PodInfo pod = PodInfo.of(uid, PodName.of(uid.value()));
      PodInfo relabelled = pod.withLabel("tier", "web");
      calls
          .tell("put " + uid, queue -> queue.put(pod))
          .tell("relabel " + uid, queue -> queue.put(relabelled))
          .tell("remove " + uid, queue -> queue.remove(uid))
          .ask("get " + uid, queue -> queue.get(uid));
    }
    return calls.ask("snapshot", SchedulingQueue::snapshot);
  }

  private static final class Specification implements SchedulingQueue {
    private final Map<PodUid, PodInfo> pods = new HashMap<>();

    @Override
    public Optional<PodInfo> get(PodUid uid) {
      return Optional.ofNullable(pods.get(uid));
    }

    @Override
    public void put(PodInfo pod) {
      pods.put(pod.uid(), pod);
    }

    @Override
    public void remove(PodUid uid) {
      pods.remove(uid);
    }

    @Override
    public Map<PodUid, PodInfo> snapshot() {
      return Map.copyOf(pods);
    }
  }
}

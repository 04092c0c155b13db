package dev.podrace.stress.component;

import static dev.podrace.stress.component.Fixtures.A;
import static dev.podrace.stress.component.Fixtures.APP;
import static dev.podrace.stress.component.Fixtures.B;
import static dev.podrace.stress.component.Fixtures.pod;
import static dev.podrace.stress.lincheck.Scenario.FRESH;
import static dev.podrace.stress.lincheck.Scenario.given;

import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Kill;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.worker.PodWorker;
import dev.podrace.model.worker.PodWorkers;
import dev.podrace.model.worker.SyncActions;
import dev.podrace.stress.lincheck.Calls;
import dev.podrace.stress.lincheck.Scenario;
import dev.podrace.stress.lincheck.Twin;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Pod A comes from the API server, and pod B from a file. */
final class PodWorkersHarness {
  static final Harness<PodWorkers, Map<PodUid, PodWorker>> HARNESS =
      new Harness<>(
          "PodWorkers",
          PodWorkers.class,
          PodWorkers::create,
          Map.of(),
          PodWorkersSpecification::new,
          calls(),
          Twin.Flaw.CAS_WITHOUT_RETRY,
          List.of(
              given("add a").race("delete a", "suspend a"),
              FRESH.race("add a", "add b"),
              given("add a").race("remove a", "start work a"),
              given("add a", "delete a", "start work a")
                  .race("expire a", "advance a from TERMINATING"),
              given("add a").race("advance a from SYNC", "should terminate a"),
              given("add a").race("delete a", "is requested a"),
              given("add a").race("time out a", "delete a"),
              given("add a").race("evict a", "time out a"),
              given("add a").race("remove a", "config a"),
              given("add a", "advance a from SYNC")
                  .race("advance a from TERMINATING", "could run a"),
              purged().race("forget a", "add a"),
              purged().race("forget a", "uids")));

  private PodWorkersHarness() {}

  private static Scenario purged() {
    return given(
        "add a",
        "advance a from SYNC",
        "advance a from TERMINATING",
        "advance a from TERMINATED",
        "advance a from FINISHED");
  }

  private static Calls<PodWorkers> calls() {
    Pod pod = pod(A, Container.of(APP, "image"), PodSource.API);
    Pod deleted = pod.deletingWithin(Duration.ofSeconds(5));
    Pod failed = pod.withStatus(pod.status().withPhase(PodPhase.FAILED, ""));
    PodWorker workerOfA = PodWorker.admitted(pod);
    PodWorker workerOfB = PodWorker.admitted(pod(B, Container.of(APP, "image"), PodSource.FILE));
    Calls<PodWorkers> calls = new Calls<>();
    for (PodWorker.State state : PodWorker.State.values()) {
      calls.tell("advance a from " + state, workers -> workers.advance(A, state));
    }
    return calls
        .tell("add a", workers -> workers.add(workerOfA))
        .tell("delete a", workers -> workers.updatePod(deleted))
        .tell("fail a", workers -> workers.updatePod(failed))
        .tell("remove a", workers -> workers.removePod(A))
        .tell("forget a", workers -> workers.forget(A))
        .ask("config a", workers -> workers.configOf(A))
        .ask("start work a", workers -> workers.startWork(A))
        .tell("suspend a", workers -> workers.suspend(A, Optional.of(SyncActions.NONE)))
        .ask("expire a", workers -> workers.expireGracePeriod(A))
        .ask("time out a", workers -> workers.expireActiveDeadline(A))
        .ask("evict a", workers -> workers.kill(A, Kill.NODE_PRESSURE))
        .ask("is requested a", workers -> workers.isPodTerminationRequested(A))
        .ask("should terminate a", workers -> workers.shouldPodContainersBeTerminating(A))
        .ask("could run a", workers -> workers.couldHaveRunningContainers(A))
        .tell("add b", workers -> workers.add(workerOfB))
        .tell("remove b", workers -> workers.removePod(B))
        .ask("uids", PodWorkers::uids)
        .ask("snapshot", PodWorkers::snapshot);
  }
}

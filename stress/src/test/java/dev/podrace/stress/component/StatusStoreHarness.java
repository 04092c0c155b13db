package dev.podrace.stress.component;

import static dev.podrace.stress.component.Fixtures.A;
import static dev.podrace.stress.component.Fixtures.A1;
import static dev.podrace.stress.component.Fixtures.A2;
import static dev.podrace.stress.component.Fixtures.APP;
import static dev.podrace.stress.component.Fixtures.B;
import static dev.podrace.stress.component.Fixtures.pod;
import static dev.podrace.stress.component.Fixtures.sandboxAt;
import static dev.podrace.stress.component.Fixtures.sandboxOf;
import static dev.podrace.stress.lincheck.Scenario.FRESH;
import static dev.podrace.stress.lincheck.Scenario.given;

import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.Kill;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.status.Observation;
import dev.podrace.model.status.StatusStore;
import dev.podrace.model.status.StoredStatus;
import dev.podrace.stress.lincheck.Calls;
import dev.podrace.stress.lincheck.Twin;
import java.util.List;
import java.util.Map;

/** Pods of one container, which has a startup and a readiness probe. */
final class StatusStoreHarness {
  static final Harness<StatusStore, Map<PodUid, StoredStatus>> HARNESS =
      new Harness<>(
          "StatusStore",
          StatusStore.class,
          StatusStore::create,
          Map.of(),
          StatusStoreSpecification::new,
          calls(),
          Twin.Flaw.DROPPED_LOCK,
          List.of(
              given("add a", "runs a1", "started a1").race("ready a1", "ended a1"),
              given("add a", "runs a1").race("started a1", "runs a2"),
              given("add a", "runs a1").race("finalise a", "started a1"),
              given("add a", "runs a1").race("stopped a", "probe target a"),
              given("add a", "runs a1").race("stopped a", "finalise a"),
              given("add a", "runs a1", "started a1", "ready a1").race("ended a1", "get a"),
              given("add a").race("remove a", "runs a1"),
              given("add a").race("noted a1", "runs a1"),
              given("add a").race("edit a", "runs a1"),
              given("add a", "runs a1").race("killed a", "ended a1"),
              FRESH.race("add a", "add b")));

  private StatusStoreHarness() {}

  private static Calls<StatusStore> calls() {
    Container probed =
        Container.of(APP, "image")
            .withProbe(ProbeType.STARTUP, Probe.DEFAULT)
            .withProbe(ProbeType.READINESS, Probe.DEFAULT);
    Calls<StatusStore> calls = new Calls<>();
    for (PodUid uid : List.of(A, B)) {
      Pod pod = pod(uid, probed, PodSource.API);
      calls.tell("add " + uid, store -> store.addPod(pod));
    }
    for (ContainerId id : List.of(A1, A2)) {
      Observation runs = seen(id, ContainerInfo.State.RUNNING);
      calls
          .ask("runs " + id, store -> store.setPodStatus(A, runs))
          .ask("started " + id, store -> store.setContainerStartup(id, true));
    }
    Pod first = pod(A, probed, PodSource.API);
    Observation ended = seen(A1, ContainerInfo.State.EXITED);
    return calls
        .tell(
            "noted a1",
            store ->
                store.noteStart(
                    new ContainerInfo(A1, sandboxOf(A), APP, 0, ContainerInfo.State.RUNNING)))
        .ask("edit a", store -> store.updatePod(first.atGeneration(2, first.manifest())))
        .tell("killed a", store -> store.markKilled(A, Kill.STORAGE_LIMIT))
        .ask("ended a1", store -> store.setPodStatus(A, ended))
        .ask("ready a1", store -> store.setContainerReadiness(A1, true))
        .ask("unready a1", store -> store.setContainerReadiness(A1, false))
        .ask("stopped a", store -> store.markStopped(A))
        .ask("finalise a", store -> store.terminatePod(A, true))
        .ask("release a", store -> store.terminatePod(A, false))
        .ask("get a", store -> store.get(A))
        .ask("probe target a", store -> store.probeTarget(A, APP))
        .tell("remove a", store -> store.removePod(A))
        .ask("snapshot", StatusStore::snapshot);
  }

  /** An instance that has exited did so with code 0, when its worker stopped the pod for good. */
  private static Observation seen(ContainerId id, ContainerInfo.State state) {
    ContainerInfo info = new ContainerInfo(id, sandboxOf(A), APP, 0, state);
    RuntimeStatus runtime = sandboxAt(A, "10.0.0.1").with(new ContainerRecord(info, "image", 0));
    return new Observation(
        runtime,
        runtime.podIp(),
        Map.of(),
        false,
        state == ContainerInfo.State.EXITED ? Observation.Ending.KILLED : Observation.Ending.NONE);
  }
}

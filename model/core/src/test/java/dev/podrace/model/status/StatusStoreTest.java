package dev.podrace.model.status;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.podrace.model.Runtimes;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerState.Terminated;
import dev.podrace.model.pod.ContainerState.Waiting;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.worker.StartError;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatusStoreTest {
  private static final PodUid UID = Runtimes.UID;

  private final StatusStore store = StatusStore.create(Concurrency.LOCKING, Map.of());

  @ParameterizedTest
  @CsvSource({
    "ALWAYS, app, none, false, PENDING, false",
    "ALWAYS, app, app:created, false, PENDING, false",
    "ALWAYS, app, app:running, false, RUNNING, true",
    "ALWAYS, app, app:0, false, RUNNING, false",
    "ALWAYS, app, app:0, true, SUCCEEDED, false",
    "ALWAYS, app, app:137, true, FAILED, false",
    "ALWAYS, a b, a:running, false, PENDING, false",
    "ON_FAILURE, app, app:0, false, SUCCEEDED, false",
    "ON_FAILURE, a b, a:0 b:1, false, RUNNING, false",
    "ON_FAILURE, app, app:1 app:created, false, RUNNING, false",
    "NEVER, a b, a:7 b:running, false, RUNNING, false",
    "NEVER, a b, a:7 b:0, false, FAILED, false",
    "NEVER, init app, init:7, false, FAILED, false",
    "ALWAYS, init app, init:7, false, PENDING, false",
    "ALWAYS, init app, init:0 app:0 dead new init:running, false, PENDING, false",
    "NEVER, side app, side:running app:0, false, RUNNING, false",
    "NEVER, side app, side:1 app:0, false, SUCCEEDED, false",
    "NEVER, side app, side:1 app:running, false, RUNNING, false",
    "NEVER, init side app, init:0 side:running app:running, false, RUNNING, true"
  })
  void phaseAndReadinessFollowTheContainers(
      RestartPolicy policy,
      String spec,
      String runtime,
      boolean killed,
      PodPhase phase,
      boolean ready) {
    PodStatus status =
        Runtimes.reported(Runtimes.pod(policy, spec), Runtimes.of(runtime), killed).status();
    assertThat(status.phase()).isEqualTo(phase);
    assertThat(status.isReady()).isEqualTo(ready);
  }

  @Property(seed = "5", tries = 400)
  void aStatusIsStableAndATerminalPhaseIsFinalAndNeverReady(
      @ForAll RestartPolicy policy,
      @ForAll @Size(max = 6) List<@Size(3) List<@IntRange(max = 5) Integer>> looks) {
    List<String> states = List.of("", ":created", ":running", ":0", ":1", ":unknown");
    Pod pod = Runtimes.pod(policy, "init side app");
    for (List<Integer> look : looks) {
      RuntimeStatus runtime =
          Runtimes.of(
              "init"
                  + states.get(look.get(0))
                  + " side"
                  + states.get(look.get(1))
                  + " app"
                  + states.get(look.get(2)));
      PodPhase before = pod.status().phase();
      pod = Runtimes.reported(pod, runtime, false);

      assertThat(Runtimes.reported(pod, runtime, false)).isEqualTo(pod);
      assertThat(!before.isTerminal() || pod.status().phase() == before).isTrue();
      assertThat(pod.status().phase().isTerminal() && pod.status().isReady()).isFalse();
    }
  }

  @Test
  void aProbeVerdictBelongsToItsInstance() {
    Container probed =
        Container.of("app", "image")
            .withProbe(ProbeType.STARTUP, Probe.DEFAULT)
            .withProbe(ProbeType.READINESS, Probe.DEFAULT);
    store.addPod(Pod.of(UID, PodManifest.of("web", PodSpec.of(probed)), PodSource.API));
    ContainerId first = new ContainerId(UID, "app#0");
    observe("app:running");
    assertThat(store.setContainerReadiness(first, true)).as("not before it has started").isFalse();
    store.setContainerStartup(first, true);
    store.setContainerReadiness(first, true);
    assertThat(observe("app:running").isReady()).isTrue();

    assertThat(observe("app:1 app:running").containerStatuses().get(0).started()).isFalse();
    assertThat(store.setContainerStartup(first, true)).isFalse();
  }

  @Test
  void aContainerThatVanishesCountsAsKilled() {
    store.addPod(Runtimes.pod(RestartPolicy.ALWAYS, "app"));
    observe("app:running");

    ContainerStatus app = observe("").containerStatuses().get(0);

    assertThat(app.lastState())
        .contains(new ContainerState.Terminated(137, "ContainerStatusUnknown"));
    assertThat(app.restartCount()).isEqualTo(1);
  }

  @Test
  void aBackOffShowsTheExitAsTheLastState() {
    store.addPod(Runtimes.pod(RestartPolicy.ALWAYS, "app"));
    store.setPodStatus(
        UID,
        new Observation(
            Runtimes.of("app:1 app:7"),
            Optional.empty(),
            Map.of("app", StartError.CRASH_LOOP_BACK_OFF),
            false,
            Observation.Ending.NONE));

    ContainerStatus app = status().containerStatuses().get(0);

    assertThat(app.state()).isEqualTo(new ContainerState.Waiting("CrashLoopBackOff"));
    assertThat(app.lastState()).contains(new ContainerState.Terminated(7, "Error"));
  }

  @ParameterizedTest
  @CsvSource({"app, none, true", "init app, init:7, false", "init app, init:0, true"})
  void finalisingFailsThePodAndEndsOnlyTheContainersThatItHadReached(
      String spec, String runtime, boolean appEnds) {
    store.addPod(Runtimes.pod(RestartPolicy.ALWAYS, spec));
    observe(runtime);

    store.terminatePod(UID, true);

    assertThat(status().phase()).isEqualTo(PodPhase.FAILED);
    assertThat(status().containerStatuses().get(0).isTerminated()).isEqualTo(appEnds);
  }

  @Test
  void aWriteHoldsTheTerminalPhaseBackAndLeavesOtherWritersConditionsAlone() {
    store.addPod(Runtimes.pod(RestartPolicy.NEVER, "app"));
    PodCondition gate = new PodCondition("example/gate", true, "");
    PodStatus inApi = observe("app:running").withConditions(List.of(gate));
    observe("app:0");
    assertThat(store.get(UID).orElseThrow().patchFor(inApi).orElseThrow().phase())
        .isEqualTo(PodPhase.RUNNING);

    store.markStopped(UID);

    PodStatus merged = store.get(UID).orElseThrow().patchFor(inApi).orElseThrow();
    assertThat(merged.phase()).isEqualTo(PodPhase.SUCCEEDED);
    assertThat(merged.conditions()).doesNotContain(gate);
  }

  @Test
  void anAdoptedStatusBringsBackNoConditionThatAnotherWriterHasChanged() {
    PodStatus marked =
        PodStatus.UNREPORTED
            .with(new PodCondition(PodCondition.DISRUPTION_TARGET, true, "EvictionByEvictionAPI"))
            .with(new PodCondition("gate", true, ""));
    store.addPod(Runtimes.pod(RestartPolicy.ALWAYS, "app").withStatus(marked));

    assertThat(store.get(UID).orElseThrow().patchFor(PodStatus.UNREPORTED)).isEmpty();
  }

  @Test
  void readyNeedsEveryGate() {
    PodSpec spec = PodSpec.of(Container.of("app", "image")).withReadinessGates("a", "b");
    store.addPod(Pod.of(UID, PodManifest.of("web", spec), PodSource.API));
    PodStatus local = observe("app:running");
    PodCondition a = new PodCondition("a", true, "");
    PodCondition b = new PodCondition("b", true, "");
    StoredStatus stored = store.get(UID).orElseThrow();

    assertThat(stored.patchFor(local.withConditions(List.of(a))).orElseThrow().conditions())
        .contains(
            new PodCondition(PodCondition.READY, false, "ReadinessGatesNotReady"),
            new PodCondition(PodCondition.CONTAINERS_READY, true, ""));
    assertThat(stored.patchFor(local.withConditions(List.of(a, b))).orElseThrow().isReady())
        .isTrue();
    assertThat(
            stored.patchFor(local.withConditions(Lists.concat(List.of(b, a), local.conditions()))))
        .isEmpty();
  }

  @Test
  void aStartErrorDoesNotHideAFinalExit() {
    store.addPod(Runtimes.pod(RestartPolicy.NEVER, "app"));

    store.setPodStatus(
        UID,
        new Observation(
            Runtimes.of("app:7"),
            Optional.empty(),
            Map.of("app", StartError.POST_START_HOOK),
            false,
            Observation.Ending.NONE));

    assertThat(status().containerStatuses().get(0).isTerminated()).isTrue();
  }

  @Test
  void aTerminalPhaseInTheApiWinsAndIsNotReady() {
    store.addPod(Runtimes.pod(RestartPolicy.ALWAYS, "app"));
    PodStatus inApi = observe("app:running").withPhase(PodPhase.FAILED, "Evicted");

    PodStatus merged = store.get(UID).orElseThrow().patchFor(inApi).orElseThrow();

    assertThat(merged.reason()).isEqualTo("Evicted");
    assertThat(merged.isReady()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "NEVER, init app, init:running, ContainersNotInitialized, ContainersNotReady",
    "NEVER, init app, init:0, '', ContainersNotReady",
    "NEVER, init app, init:1, ContainersNotInitialized, PodFailed",
    "NEVER, init app, init:0 app:0, PodCompleted, PodCompleted",
    "ALWAYS, side app, side:created, ContainersNotInitialized, ContainersNotReady",
    "ALWAYS, side app, side:running, '', ContainersNotReady",
    "ALWAYS, side app, side:running app:running, '', ''",
    "ALWAYS, side app, side:1 app:running, '', ContainersNotReady",
    "ALWAYS, side app, side:1 app:1, '', ContainersNotReady",
    "ALWAYS, side app, side:1 app:1 app:created, '', ContainersNotReady"
  })
  void theConditionsGiveTheirReasons(
      RestartPolicy policy, String spec, String runtime, String initialized, String ready) {
    store.addPod(Runtimes.pod(policy, spec));

    assertThat(observe(runtime).conditions())
        .containsExactly(
            new PodCondition(PodCondition.READY_TO_START_CONTAINERS, true, ""),
            new PodCondition(
                PodCondition.INITIALIZED,
                !initialized.equals("ContainersNotInitialized"),
                initialized),
            new PodCondition(PodCondition.READY, ready.isEmpty(), ready),
            new PodCondition(PodCondition.CONTAINERS_READY, ready.isEmpty(), ready),
            new PodCondition(PodCondition.SCHEDULED, true, ""));
  }

  @ParameterizedTest
  @CsvSource({
    "side:1 app:1 dead new side:running, PENDING",
    "side:running app:running dead, PENDING",
    "side:1 app:1 dead new side:running app:running, RUNNING"
  })
  void aSidecarMakesThePodPendingUntilAnAppIsInTheReadySandbox(String runtime, PodPhase phase) {
    store.addPod(Runtimes.pod(RestartPolicy.ALWAYS, "side app"));

    assertThat(observe(runtime).phase()).isEqualTo(phase);
  }

  @ParameterizedTest
  @CsvSource({
    "app, none, none, ContainerCreating",
    "init app, none, none, PodInitializing",
    "app, none, app:unknown, ContainerCreating",
    "app, app:created, app:unknown, ContainerCreating",
    "app, app:running, app:unknown, ContainerStatusUnknown",
    "app, app:0, app:unknown, ContainerStatusUnknown",
    "app, app:0, app:created, ContainerStatusUnknown",
    "app, app:0, app:0 app:created, ContainerCreating",
    "app, app:0, none, Completed",
    "app, app:3, none, Error"
  })
  void whatTheRuntimeCannotTellFollowsFromTheLastStatus(
      String spec, String earlier, String runtime, String reason) {
    store.addPod(Runtimes.pod(RestartPolicy.ALWAYS, spec));
    observe(earlier);

    ContainerState state = observe(runtime).container("app").orElseThrow().state();

    assertThat(state instanceof Waiting waiting ? waiting.reason() : ((Terminated) state).reason())
        .isEqualTo(reason);
  }

  @ParameterizedTest
  @CsvSource({"ON_FAILURE, app:0, SUCCEEDED", "NEVER, app:1, FAILED", "ON_FAILURE, app:1, PENDING"})
  void aSidecarThatSeemsNeverToHaveRunDoesNotHideTheOutcome(
      RestartPolicy policy, String app, PodPhase phase) {
    store.addPod(Runtimes.pod(policy, "side app"));

    assertThat(observe(app + " side:created").phase()).isEqualTo(phase);
  }

  @Test
  void aJobHasNotFailedWhileItsNextInstanceIsCreated() {
    store.addPod(Runtimes.pod(RestartPolicy.NEVER, "app"));

    assertThat(observe("app:0 app:created").phase()).isEqualTo(PodPhase.RUNNING);
  }

  @ParameterizedTest
  @CsvSource({
    "init:created app:running, RUNNING, true",
    "init:0 app:1 dead new init:created, RUNNING, false"
  })
  void anInitContainerThatWasOnlyCreatedHasCompletedOnceAnAppIsInItsSandbox(
      String runtime, PodPhase phase, boolean completed) {
    store.addPod(Runtimes.pod(RestartPolicy.ALWAYS, "init app"));

    PodStatus status = observe(runtime);

    assertThat(status.container("init").orElseThrow().hasSucceeded()).isEqualTo(completed);
    assertThat(status.phase()).isEqualTo(phase);
  }

  @Test
  void anInitContainerThatIsGoneHasCompletedOnceAnAppExists() {
    store.addPod(Runtimes.pod(RestartPolicy.ALWAYS, "init app"));
    assertThat(observe("").container("init").orElseThrow().isTerminated()).isFalse();
    observe("init:1 init:running");

    assertThat(observe("app:running").container("init"))
        .contains(
            new ContainerStatus(
                "init",
                Optional.empty(),
                new Terminated(0, "Completed"),
                Optional.empty(),
                false,
                true,
                1));
  }

  @Test
  void aContainerThatVanishesDuringDeletionKeepsItsLastExitAndItsCount() {
    store.addPod(Runtimes.pod(RestartPolicy.ALWAYS, "app"));
    observe("app:7 app:running");

    store.setPodStatus(
        UID,
        new Observation(
            RuntimeStatus.EMPTY, Optional.empty(), Map.of(), true, Observation.Ending.NONE));

    assertThat(status().containerStatuses())
        .extracting(ContainerStatus::lastState, ContainerStatus::restartCount)
        .containsExactly(tuple(Optional.of(new Terminated(7, "Error")), 1));
  }

  @Test
  void aPodThatAdmissionRefusedKeepsItsBareStatus() {
    PodStatus refused = PodStatus.UNREPORTED.withPhase(PodPhase.FAILED, "OutOfcpu");
    store.addPod(Runtimes.pod(RestartPolicy.ALWAYS, "app").withStatus(refused));

    observe("none");
    store.terminatePod(UID, true);

    assertThat(status()).isEqualTo(refused);
  }

  @Test
  void progressOnlyGoesForwardAndEndsTheProbes() {
    store.addPod(Runtimes.pod(RestartPolicy.ALWAYS, "app"));
    observe("app:running");
    assertThat(store.probeTarget(UID, "app").orElseThrow().instance())
        .contains(new ContainerId(UID, "app#0"));

    assertThat(store.markStopped(UID)).isTrue();
    assertThat(store.probeTarget(UID, "app")).isEmpty();
    assertThat(store.terminatePod(UID, false)).isTrue();
    assertThat(store.markStopped(UID)).isFalse();
    assertThat(store.terminatePod(UID, false)).isFalse();
    assertThat(store.snapshot().get(UID).progress()).isEqualTo(StoredStatus.Progress.FINISHED);
    assertThat(status().phase()).as("not ended for good").isEqualTo(PodPhase.RUNNING);
  }

  @Test
  void aChangeIsReportedOnce() {
    store.addPod(Runtimes.pod(RestartPolicy.ALWAYS, "app"));
    Observation seen =
        new Observation(
            Runtimes.of("app:running"), Optional.empty(), Map.of(), false, Observation.Ending.NONE);

    assertThat(store.setPodStatus(UID, seen)).isTrue();
    assertThat(store.setPodStatus(UID, seen)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "app:created, false, ''",
    "app:running, false, STARTUP",
    "app:running, true, READINESS LIVENESS"
  })
  void theStartupProbeIsDueUntilItPassesAndTheOthersAfterIt(
      String runtime, boolean passed, String due) {
    PodSpec spec =
        PodSpec.of(Container.of("app", "image").withProbe(ProbeType.STARTUP, Probe.DEFAULT));
    store.addPod(Pod.of(UID, PodManifest.of("web", spec), PodSource.API));
    observe(runtime);
    store.setContainerStartup(new ContainerId(UID, "app#0"), passed);

    ProbeTarget target = store.probeTarget(UID, "app").orElseThrow();

    assertThat(
            Stream.of(ProbeType.values())
                .filter(target::isDue)
                .map(ProbeType::name)
                .collect(Collectors.joining(" ")))
        .isEqualTo(due);
  }

  @Test
  void aReadinessVerdictChangesTheTwoReadyConditionsAlone() {
    PodSpec spec =
        PodSpec.of(Container.of("app", "image").withProbe(ProbeType.READINESS, Probe.DEFAULT));
    store.addPod(Pod.of(UID, PodManifest.of("web", spec), PodSource.API));
    PodStatus before = observe("app:running");

    assertThat(store.setContainerReadiness(new ContainerId(UID, "app#0"), true)).isTrue();

    assertThat(Lists.without(status().conditions(), before.conditions()::contains))
        .extracting(PodCondition::type)
        .containsExactly(PodCondition.READY, PodCondition.CONTAINERS_READY);
    assertThat(store.setContainerReadiness(new ContainerId(UID, "app#0"), false)).isTrue();
    assertThat(status()).isEqualTo(before);
  }

  @Test
  void aTerminalPodThatIsWrittenIsStillInitializedAndScheduled() {
    store.addPod(Runtimes.pod(RestartPolicy.ALWAYS, "app"));
    PodStatus inApi = observe("app:running").withPhase(PodPhase.FAILED, "Evicted");

    assertThat(store.get(UID).orElseThrow().patchFor(inApi).orElseThrow().conditions())
        .filteredOn(each -> !each.status())
        .containsExactly(
            new PodCondition(PodCondition.READY, false, "PodFailed"),
            new PodCondition(PodCondition.CONTAINERS_READY, false, "PodFailed"));
  }

  private PodStatus observe(String runtime) {
    store.setPodStatus(
        UID,
        new Observation(
            Runtimes.of(runtime), Optional.empty(), Map.of(), false, Observation.Ending.NONE));
    return status();
  }

  private PodStatus status() {
    return store.get(UID).orElseThrow().pod().status();
  }
}

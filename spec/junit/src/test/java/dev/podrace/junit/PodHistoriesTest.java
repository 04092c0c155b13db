package dev.podrace.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.podrace.junit.internal.pod.PodTemplate;
import dev.podrace.model.pod.Exposure;
import dev.podrace.spec.history.Histories;
import dev.podrace.spec.history.HistoryScenario;
import dev.podrace.spec.release.Profile;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class PodHistoriesTest {
  private static final PodHistories JOB =
      PodHistories.of(Pods.job())
          .allow(2, Fault.CRASH, Fault.CLEAN_EXIT, Fault.DELETION, Fault.IGNORED_STOP);

  record Spells(boolean ready, int count) {
    Spells after(Pod pod) {
      boolean now = Pods.isReady(pod);
      return new Spells(now, count + (ready && !now ? 1 : 0));
    }
  }

  @Test
  void aFailureGivesTheShortestHistoryAndItsCause() {
    Watcher<String> phases = JOB.watch(Pods::phase);

    assertThatThrownBy(
            () -> phases.always("it never fails", (phase, truth) -> !phase.equals("Failed")))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(
            "Broken: it never fails",
            "The code says Failed",
            "sees:\n  1. Failed",
            "To replay: PodHistories.replay(")
        .hasMessageFindingMatch(
            "(?s)sees:\\n[^\\n]*\\nOn the node:.*(exits with 1|deletes pod job)");
  }

  @Test
  void theTruthHasTheRealExitCode() {
    JOB.watch(Pods::phase)
        .always(
            "Succeeded means exit 0",
            (phase, truth) ->
                !phase.equals("Succeeded") || truth.exitCode("main").equals(OptionalInt.of(0)))
        .atRest(
            "an exit ends the pod",
            (phase, truth) -> truth.exitCode("main").isEmpty() || !phase.equals("Running"));
  }

  @Test
  void theStatusCanTrailTheTruth() {
    Watcher<Boolean> ready = JOB.watch(Pods::isReady);

    assertThatThrownBy(
            () ->
                ready.always(
                    "ready means running", (says, truth) -> !says || truth.isRunning("main")))
        .hasMessageContaining("The code says true, while in truth main has exited");
  }

  /** Ready and unready can follow each other, but only as often as the budget allows. */
  @Test
  void equalStatusesOfDifferentRunsAreNotStitchedTogether() {
    PodHistories pod = PodHistories.of(Pods.probed());
    BiPredicate<Spells, Truth> once = (spells, truth) -> spells.count() <= 1;

    pod.allow(2, Fault.PROBE_FAILURE, Fault.READINESS_RECOVERY)
        .watch(new Spells(false, 0), Spells::after)
        .always("one spell", once);
    assertThatThrownBy(
            () ->
                pod.allow(3, Fault.PROBE_FAILURE, Fault.READINESS_RECOVERY)
                    .watch(new Spells(false, 0), Spells::after)
                    .always("one spell", once))
        .hasMessageContaining("  4. Running")
        .hasMessageNotContaining("  5. Running");
  }

  @Test
  void theKubeletIsThatOfRelease134() {
    Watcher<Spells> spells =
        PodHistories.of(Pods.probed())
            .allow(1, Fault.KUBELET_RESTART)
            .watch(new Spells(false, 0), Spells::after);

    assertThatThrownBy(() -> spells.always("no spell", (seen, truth) -> seen.count() == 0))
        .hasMessageContaining("the kubelet restarts");
  }

  @Test
  void updatesMayBeSkipped() {
    Watcher<Boolean> sawItRun =
        JOB.watch(false, (saw, pod) -> saw || Pods.phase(pod).equals("Running"));

    assertThatThrownBy(
            () -> sawItRun.atRest("a run is seen", (saw, truth) -> saw || !truth.hasRun("main")))
        .hasMessageContaining("and then nothing more");
  }

  @Test
  void theDeletionIsAlwaysTheLastThingSeen() {
    JOB.watch(
            "unknown",
            (state, pod) -> state.equals("gone") ? "resurrected" : "there",
            (state, pod) -> state.equals("there") ? "gone" : "never there")
        .atRest(
            "it knows whether the pod is gone",
            (state, truth) -> state.equals(truth.isGone() ? "gone" : "there"));
  }

  @Test
  void aMissingImageComesToRestInItsBackOff() {
    PodHistories.of(Pods.plain("web"))
        .allow(1, Fault.MISSING_IMAGE)
        .watch(
            pod ->
                Pods.mainOf(pod)
                    .map(main -> main.getState().getWaiting())
                    .map(waiting -> waiting.getReason())
                    .orElse(null))
        .atRest(
            "the reason tells",
            (reason, truth) -> "ImagePullBackOff".equals(reason) == truth.isImageMissing("main"));
  }

  @Test
  void anExceptionOfTheCodeComesWithItsHistory() {
    Watcher<String> careless =
        JOB.watch(pod -> pod.getStatus().getContainerStatuses().get(0).getName());

    assertThatThrownBy(() -> careless.always("anything", (name, truth) -> true))
        .isInstanceOf(AssertionError.class)
        .hasCauseInstanceOf(IndexOutOfBoundsException.class)
        .hasMessageContaining("1. Pending");
  }

  @Test
  void aFailureReplaysAndAMendedWatcherPasses() {
    BiPredicate<String, Truth> rule = (phase, truth) -> !truth.isGone() || !phase.equals("Failed");
    String failure = catchThrowable(() -> JOB.watch(Pods::phase).atRest("rule", rule)).getMessage();
    PodHistories replay =
        PodHistories.replay(Path.of(failure.replaceAll("(?s).*Path.of\\(\"(.*)\".*", "$1")));

    assertThatThrownBy(() -> replay.watch(Pods::phase).atRest("rule", rule)).hasMessage(failure);
    replay.watch(pod -> "mended").atRest("rule", rule);
  }

  @Test
  void aStateThatCannotBeSharedIsRefused() {
    assertThatThrownBy(() -> JOB.watch(new StringBuilder(), (text, pod) -> text))
        .hasMessageContaining("Use a record");
    assertThatThrownBy(
            () ->
                JOB.watch(
                        new ArrayList<String>(),
                        (list, pod) -> {
                          list.add("x");
                          return list;
                        })
                    .always("any", (list, truth) -> true))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("return a changed copy");
  }

  record Box(AtomicBoolean flag) {}

  @Test
  void aStateThatIsKeptOnTheSideIsRefused() {
    AtomicBoolean sawItRun = new AtomicBoolean();
    Watcher<Boolean> sly =
        JOB.watch(pod -> sawItRun.getAndSet(sawItRun.get() || Pods.phase(pod).equals("Running")));

    assertThatThrownBy(() -> sly.always("any", (saw, truth) -> true))
        .hasMessageContaining("keeps a state of its own");
    assertThatThrownBy(() -> JOB.watch(new Box(sawItRun), (box, pod) -> box))
        .hasMessageContaining("or a part of it");
  }

  @Test
  void misuseSaysWhatToDo() {
    assertThatThrownBy(
            () ->
                PodHistories.of(Pods.job())
                    .allow(1, Fault.PROBE_FAILURE, Fault.IGNORED_STOP)
                    .watch(Pods::phase))
        .hasMessageContaining("none of the allowed faults can happen");
    assertThatThrownBy(
            () -> JOB.watch(Pods::phase).always("any", (phase, truth) -> truth.isRunning("mian")))
        .hasMessageContaining("only main");
    assertThatThrownBy(() -> JOB.allow(2)).hasMessageContaining("name the faults");
    assertThatThrownBy(() -> JOB.allow(1, Fault.API_FAILURE)).hasMessageContaining("Interleavings");
    assertThatThrownBy(
            () ->
                PodHistories.of(
                    new PodBuilder(Pods.job())
                        .editSpec()
                        .editFirstContainer()
                        .withImage(null)
                        .endContainer()
                        .endSpec()
                        .build()))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("spec.containers[0].image");
  }

  @Test
  void aPodIsExploredOnce() {
    Supplier<Histories> explore =
        () ->
            ExploredHistories.explored(
                new HistoryScenario(
                    new PodTemplate(Pods.job()).manifest(),
                    Exposure.NONE,
                    0,
                    List.of(),
                    Profile.KUBELET_1_34));

    assertThat(explore.get()).isSameAs(explore.get());
  }

  @Test
  void aCrashLoopIsOneFault() {
    Watcher<String> runs =
        PodHistories.of(Pods.plain("web"))
            .allow(1, Fault.CRASH_LOOP)
            .watch(
                pod ->
                    Pods.mainOf(pod)
                        .filter(main -> main.getState().getWaiting() != null)
                        .map(
                            main ->
                                main.getState().getWaiting().getReason()
                                    + " "
                                    + main.getRestartCount())
                        .orElse(""));

    runs.sometimes("the fifth run backs off", (run, truth) -> run.equals("CrashLoopBackOff 4"));
    runs.always("there is no sixth crash", (run, truth) -> !run.endsWith(" 5"));
    assertThatThrownBy(() -> PodHistories.of(Pods.job()).allow(1, Fault.CRASH_LOOP).bounds())
        .hasMessageContaining("none of the allowed faults");
  }

  @Test
  void anEvictedPodsContainerMayShowAsLostAndRestarted() {
    PodHistories.of(Pods.plain("web"))
        .allow(1, Fault.EVICTION)
        .watch(
            pod ->
                Pods.mainOf(pod)
                    .filter(main -> main.getRestartCount() == 1)
                    .map(
                        main ->
                            pod.getStatus().getReason()
                                + " "
                                + main.getLastState().getTerminated().getReason())
                    .orElse(""))
        .sometimes("it is lost", (shown, truth) -> shown.equals("Evicted ContainerStatusUnknown"));
  }

  @Test
  void sometimesNeedsOneHistoryInWhichTheRuleHolds() {
    Watcher<String> phases =
        PodHistories.of(Pods.job()).allow(0).watch(pod -> pod.getStatus().getPhase());

    phases.sometimes("a job succeeds at no cost", (phase, truth) -> phase.equals("Succeeded"));

    assertThatThrownBy(() -> phases.sometimes("it fails", (phase, truth) -> phase.equals("Failed")))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("Never: it fails", "no disturbance");
    assertThatThrownBy(
            () -> phases.sometimes("it throws", (phase, truth) -> truth.hasRun("nobody")))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("no container 'nobody'");
  }

  @Test
  void aRefusedPodFailsWithNoContainerStatuses() {
    PodHistories.of(Pods.job())
        .allow(1, Fault.ADMISSION_REJECTION)
        .watch(
            pod ->
                pod.getStatus().getContainerStatuses().isEmpty()
                    && pod.getStatus().getPhase().equals("Failed")
                    && pod.getStatus().getMessage().startsWith("Pod was rejected"))
        .sometimes("it is refused", (refused, truth) -> refused);
  }

  @Test
  void theTruthKeepsAnExitWhoseRecordWasCollected() {
    PodHistories.of(Pods.job())
        .allow(1, Fault.EVICTION, Fault.PREEMPTION)
        .watch(
            pod ->
                Pods.mainOf(pod)
                    .map(main -> main.getState().getTerminated())
                    .filter(exit -> exit.getExitCode() == 143)
                    .isPresent())
        .always(
            "a shown exit is true",
            (shown, truth) ->
                !shown || (truth.hasRun("main") && truth.exitCode("main").orElse(0) == 143))
        .sometimes("it is shown", (shown, truth) -> shown);
  }
}

package dev.podrace.model.decision;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.SandboxInfo;
import dev.podrace.model.worker.ConfiguredPod;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigDiffTest {
  private static final PodSpec SPEC = PodSpec.of(Container.of("app", "image"));
  private static final Pod A = pod("a", SPEC);
  private static final Pod B = pod("b", SPEC);

  @Test
  void orphansAndRemovalsComeBeforeAddsAndUpdatesLast() {
    Pod deleting = A.deletingWithin(ofSeconds(5));
    Pod added = pod("added", SPEC);
    SandboxInfo orphan = sandboxOf(pod("orphan", SPEC));

    assertThat(
            ConfigDiff.between(
                List.of(deleting, added),
                List.of(active(A), active(B)),
                List.of(sandboxOf(added), orphan)))
        .containsExactly(
            new ConfigChange.KillOrphan(orphan),
            new ConfigChange.Remove(B.uid()),
            new ConfigChange.Add(added),
            new ConfigChange.Update(deleting, A));
  }

  @Test
  void aPodThatComesBackWaitsUntilItsOldWorkerIsPurged() {
    assertThat(
            ConfigDiff.between(List.of(A), List.of(new ConfiguredPod(A, true, false)), List.of()))
        .isEmpty();
    assertThat(ConfigDiff.between(List.of(A), List.of(new ConfiguredPod(A, true, true)), List.of()))
        .containsExactly(new ConfigChange.Forget(A.uid()), new ConfigChange.Add(A));
  }

  @Test
  void aMirrorPodIsNeverRun() {
    assertThat(ConfigDiff.between(List.of(A.mirroring(B.uid())), List.of(), List.of())).isEmpty();
  }

  @Test
  void ofAStatusOnlyATerminalPhaseIsNews() {
    Pod running = A.withStatus(PodStatus.UNREPORTED.withPhase(PodPhase.RUNNING, ""));
    Pod evicted = A.withStatus(PodStatus.UNREPORTED.withPhase(PodPhase.FAILED, "Evicted"));

    assertThat(ConfigDiff.between(List.of(running), List.of(active(A)), List.of())).isEmpty();
    assertThat(ConfigDiff.between(List.of(evicted), List.of(active(A)), List.of()))
        .containsExactly(
            new ConfigChange.Update(
                A.withStatus(PodStatus.UNREPORTED.withPhase(PodPhase.FAILED, "")), A));
  }

  @ParameterizedTest
  @CsvSource({
    "ContainersReady gate, true",
    "ContainersReady Ready, true",
    "ContainersReady Ready gate, false",
    "ContainersReady, false",
    "gate, false"
  })
  void aReadyConditionAtOddsWithItsGatesIsReconciled(String trueConditions, boolean reconciled) {
    Pod gated = pod("a", SPEC.withReadinessGates("gate"));
    PodStatus status =
        PodStatus.UNREPORTED.withConditions(
            Stream.of(trueConditions.split(" ", -1))
                .map(type -> new PodCondition(type, true, ""))
                .toList());

    assertThat(
            ConfigDiff.between(
                List.of(gated.withStatus(status)), List.of(active(gated)), List.of()))
        .isEqualTo(
            reconciled ? List.of(new ConfigChange.Reconcile(gated.uid(), status)) : List.of());
  }

  private static Pod pod(String name, PodSpec spec) {
    return Pod.of(new PodUid(name), PodManifest.of(name, spec), PodSource.API);
  }

  private static ConfiguredPod active(Pod pod) {
    return new ConfiguredPod(pod, false, false);
  }

  private static SandboxInfo sandboxOf(Pod pod) {
    return new SandboxInfo(
        new SandboxId(pod.uid(), "sandbox"), pod.name(), pod.source(), Resources.NONE, 0, true);
  }
}

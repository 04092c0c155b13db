package dev.podrace.model.pod;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.podrace.model.pod.PodEvent.Reason;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PodTest {
  private static final PodSpec SPEC = PodSpec.of(Container.of("app", "image"));
  private static final PodUid A = new PodUid("a");
  private static final PodUid B = new PodUid("b");

  @Test
  void eachCopyOfAManifestKeepsTheOtherFields() {
    assertThat(
            PodManifest.of("web", SPEC)
                .withLabel("tier", "front")
                .withFinalizers(List.of("keep"))
                .withSpec(SPEC.onHostNetwork()))
        .isEqualTo(
            new PodManifest(
                new PodName("default", "web"),
                Map.of("tier", "front"),
                List.of("keep"),
                SPEC.onHostNetwork()));
  }

  @Test
  void aMirrorPodIsNotStatic() {
    Pod fromFile = Pod.of(A, PodManifest.of("web", SPEC), PodSource.FILE);
    Pod mirror = Pod.of(B, fromFile.manifest(), PodSource.API).mirroring(A);

    assertThat(fromFile.isStatic()).isTrue();
    assertThat(mirror.isStatic()).isFalse();
    assertThat(mirror.mirrorOf()).contains(A);
  }

  @Test
  void namesSortByTheirOwnerFirst() {
    assertThat(new PodName("a", "z"))
        .isLessThan(new PodName("b", "a"))
        .isGreaterThan(new PodName("a", "y"));
    assertThat(new SandboxId(A, "z"))
        .isLessThan(new SandboxId(B, "a"))
        .isGreaterThan(new SandboxId(A, "y"));
  }

  @Test
  void namesPrintAsTheKubeletPrintsThem() {
    assertThat(List.of(PodName.of("web"), A, new SandboxId(A, "s"), new ContainerId(A, "c")))
        .hasToString("[default/web, a, s, c]");
  }

  @Test
  void phasesAreSpeltAsInTheApiAndTheLastTwoAreTerminal() {
    assertThat(PodPhase.values())
        .extracting(PodPhase::apiName, PodPhase::isTerminal)
        .containsExactly(
            tuple("Pending", false),
            tuple("Running", false),
            tuple("Succeeded", true),
            tuple("Failed", true));
  }

  @Test
  void anEventIsAWarningOnlyIfSomethingWentWrong() {
    assertThat(List.of(Reason.KILLING, Reason.FAILED_CREATE_POD_SANDBOX))
        .extracting(Reason::apiName, Reason::isWarning)
        .containsExactly(tuple("Killing", false), tuple("FailedCreatePodSandBox", true));
  }

  @Test
  void aConditionHoldsOnlyIfItIsPresentAndTrue() {
    PodStatus status =
        PodStatus.UNREPORTED.withConditions(
            List.of(new PodCondition("yes", true, ""), new PodCondition("no", false, "")));

    assertThat(Stream.of("yes", "no", "absent").filter(status::isTrue)).containsExactly("yes");
    assertThat(status.isReady()).isFalse();
  }
}

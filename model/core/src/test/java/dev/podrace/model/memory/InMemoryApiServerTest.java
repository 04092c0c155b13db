package dev.podrace.model.memory;

import static dev.podrace.model.Failures.assertFails;
import static dev.podrace.model.TestNode.WEB;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InMemoryApiServerTest {
  private static final PodManifest MANIFEST = PodManifest.of("web", WEB);
  private static final PodManifest KEPT = MANIFEST.withFinalizers(List.of("a", "b"));

  private final InMemoryApiServer api = new InMemoryApiServer(InMemoryApiServer.Contents.EMPTY);

  @Test
  void podsAreListedOldestFirstAndNoUidIsUsedTwice() {
    Pod first = api.createPod(MANIFEST);
    api.deletePod(first.name(), first.uid(), Duration.ZERO);
    api.createPod(MANIFEST);
    api.createPod(PodManifest.of("db", WEB));

    assertThat(new InMemoryApiServer(api.snapshot()).listPods())
        .extracting(pod -> pod.uid().value())
        .containsExactly("web-2", "db-3");
  }

  @Test
  void aReservedUidGoesToItsManifest() {
    PodUid reserved = new PodUid("reserved");

    assertThat(
            new InMemoryApiServer(api.snapshot(), Map.of(MANIFEST, reserved))
                .createPod(MANIFEST)
                .uid())
        .isEqualTo(reserved);
  }

  @Test
  void aNameIsTakenOnceAndTheUidIsAPrecondition() {
    Pod pod = api.createPod(MANIFEST);

    assertFails(Kind.CONFLICT, () -> api.createPod(MANIFEST));
    assertFails(Kind.CONFLICT, () -> api.deletePod(pod.name(), new PodUid("other"), Duration.ZERO));
    assertFails(
        Kind.NOT_FOUND,
        () -> api.patchStatus(PodName.of("other"), pod.uid(), PodStatus.UNREPORTED));
  }

  @ParameterizedTest
  @CsvSource({"10, 10", "60, 30", "-5, 1"})
  void aSecondDeletionCanOnlyShortenTheGrace(int asked, int kept) {
    Pod pod = api.createPod(MANIFEST);

    api.deletePod(pod.name(), pod.uid(), ofSeconds(30));
    api.deletePod(pod.name(), pod.uid(), ofSeconds(asked));

    assertThat(api.listPods()).containsExactly(pod.deletingWithin(ofSeconds(kept)));
  }

  @Test
  void aPodInATerminalPhaseGetsNoGraceAndGoesWithItsLastFinalizer() {
    Pod pod = api.createPod(KEPT);
    api.patchStatus(pod.name(), pod.uid(), PodStatus.UNREPORTED.withPhase(PodPhase.FAILED, ""));

    api.deletePod(pod.name(), pod.uid(), ofSeconds(30));
    api.removeFinalizer(pod.name(), pod.uid(), "a");
    assertThat(api.listPods()).hasSize(1);
    api.removeFinalizer(pod.name(), pod.uid(), "b");

    assertThat(api.listPods()).isEmpty();
  }

  @Test
  void anEditKeepsAllButTheSpecAndIsAnnounced() {
    Pod pod = api.createPod(KEPT);
    api.deletePod(pod.name(), pod.uid(), ofSeconds(30));
    PodSpec limited = WEB.withActiveDeadline(ofSeconds(5));
    List<Pod> announced = new ArrayList<>();
    api.onPodsChanged(() -> announced.addAll(api.listPods()));

    api.updateSpec(pod.name(), pod.uid(), limited);

    assertThat(announced)
        .containsExactly(
            Pod.of(pod.uid(), KEPT.withSpec(limited), pod.source())
                .deletingWithin(ofSeconds(30))
                .atGeneration(2, KEPT.withSpec(limited)));
  }

  @Test
  void aMirrorPodHasNoFinalizers() {
    Pod fromFile = InMemoryManifests.podOf(KEPT);

    assertThat(api.createMirrorPod(fromFile))
        .extracting(Pod::manifest, Pod::mirrorOf)
        .containsExactly(MANIFEST, Optional.of(fromFile.uid()));
  }

  @Test
  void eachWriterKeepsTheOthersConditions() {
    Pod pod = api.createPod(MANIFEST);
    PodCondition ready = new PodCondition(PodCondition.READY, true, "");
    PodCondition gate = new PodCondition("gate", true, "");
    PodStatus status = PodStatus.UNREPORTED.withConditions(List.of(ready));

    api.patchStatus(pod.name(), pod.uid(), status);
    api.patchCondition(pod.name(), pod.uid(), new PodCondition("gate", false, ""));
    api.patchCondition(pod.name(), pod.uid(), gate);

    assertThat(api.listPods().get(0).status().conditions()).containsExactly(ready, gate);
    assertThat(api.patchStatus(pod.name(), pod.uid(), status).status().conditions())
        .containsExactly(ready, gate);
  }
}

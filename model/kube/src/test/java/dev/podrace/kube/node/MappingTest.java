package dev.podrace.kube.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.kube.Manifests;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerState.Terminated;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class MappingTest {
  private static final PodUid UID = new PodUid("u");
  private static final PodSpec SPEC =
      PodSpec.of(Container.of("z", "z:1"), Container.of("a", "a:1"));
  private static final Terminated CRASH = new Terminated(7, "Error");

  private PodSpec spec = SPEC;
  private Instant now = Instant.parse("2030-01-01T00:00:00.5Z");
  private final Stamps stamps = new Stamps(new ScriptedRuntime(), "192.0.2.1", () -> now);
  private io.fabric8.kubernetes.api.model.PodStatus inApi;

  @Test
  void everyPodOfTheLabReadsBackTheSame() throws IOException {
    try (InputStream in = Manifests.class.getResourceAsStream("lab-pods.yaml")) {
      assertThat(Manifests.read("lab", in).pods())
          .allSatisfy(
              entry -> {
                assertThat(Manifests.of(entry.pod()).manifest()).isEqualTo(entry.manifest());
              });
    }
  }

  /** Else the status writer would never find the API up to date. */
  @Test
  void aStampedStatusReadsBackTheSame() {
    PodStatus status = status("2", new ContainerState.Running(), Optional.of(CRASH));

    write(status);

    assertThat(inApi.getContainerStatuses()).extracting("name").containsExactly("a", "z");
    assertThat(StatusMapping.toModel(UID, SPEC, inApi)).isEqualTo(status);
  }

  @Test
  void timesStayWithTheirInstance() {
    write(status("1", new ContainerState.Running(), Optional.empty()));
    write(status("1", CRASH, Optional.empty()));
    write(status("1", new ContainerState.Waiting("CrashLoopBackOff"), Optional.of(CRASH)));
    write(status("2", new ContainerState.Running(), Optional.of(CRASH)));
    write(status("2", new ContainerState.Running(), Optional.of(CRASH)));

    var z = inApi.getContainerStatuses().get(1);
    assertThat(z.getLastState().getTerminated())
        .extracting("containerID", "startedAt", "finishedAt")
        .containsExactly("podrace://1", "2030-01-01T00:00:00Z", "2030-01-01T00:00:01Z");
    assertThat(z.getState().getRunning().getStartedAt()).isEqualTo("2030-01-01T00:00:03Z");
    assertThat(inApi.getStartTime()).isEqualTo("2030-01-01T00:00:00Z");
    assertThat(inApi.getConditions().get(0).getLastTransitionTime())
        .isEqualTo("2030-01-01T00:00:00Z");
  }

  @Test
  void anInstanceKeepsItsImageWhenTheSpecNamesAnother() {
    write(status("1", new ContainerState.Running(), Optional.empty()));
    spec = PodSpec.of(Container.of("z", "z:2"), Container.of("a", "a:1"));

    write(status("1", new ContainerState.Running(), Optional.empty()));
    assertThat(inApi.getContainerStatuses().get(1).getImage()).isEqualTo("z:1");
    write(status("2", new ContainerState.Running(), Optional.of(CRASH)));
    assertThat(inApi.getContainerStatuses().get(1).getImage()).isEqualTo("z:2");
  }

  private void write(PodStatus status) {
    Pod pod = Pod.of(UID, PodManifest.of("web", spec), PodSource.API).withStatus(status);
    inApi = stamps.statusOf(pod, inApi);
    now = now.plusSeconds(1);
  }

  private static PodStatus status(String id, ContainerState state, Optional<Terminated> last) {
    return new PodStatus(
        PodPhase.RUNNING,
        "",
        List.of(new PodCondition(PodCondition.READY, false, "ContainersNotReady")),
        Optional.of("10.88.0.2"),
        List.of(),
        List.of(
            new ContainerStatus(
                "z", Optional.of(new ContainerId(UID, id)), state, last, true, false, 1),
            new ContainerStatus(
                "a",
                Optional.empty(),
                new Terminated(137, "ContainerStatusUnknown"),
                Optional.empty(),
                false,
                false,
                0)));
  }
}

package dev.podrace.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.podrace.model.control.ContainerScript;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerState.Terminated;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.RestartPolicy;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptsTest {
  private static final PodSpec APP = PodSpec.of(Container.of("app", "app:1"));

  @Test
  void readsStepsAndAttempts() {
    ContainerScript script = ContainerScript.parse("Fail readiness,\n run 1.5 s; exit 7 | exit 0");

    assertThat(script.stepsOf(0))
        .containsExactly(
            new ContainerScript.AnswerProbe(ProbeType.READINESS, false),
            new ContainerScript.Run(Duration.ofMillis(1500)),
            new ContainerScript.Exit(7));
    assertThat(script.stepsOf(5)).containsExactly(new ContainerScript.Exit(0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"run 2", "exit 256", "exit -1", "fail", "exit 1; run 1s"})
  void refusesWhatItCannotPlay(String text) {
    assertThatThrownBy(() -> ContainerScript.parse(text))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  @Tag("real-threads")
  void anInitContainerWaitsForItsScript() {
    try (Kubelet kubelet = scripted("init", "run 5s; exit 3")) {
      PodSpec spec =
          APP.withRestartPolicy(RestartPolicy.NEVER)
              .withInitContainers(Container.of("init", "init:1"));
      kubelet.api().createPod(PodManifest.of("web", spec));

      PodStatus end = awaitStatus(kubelet, status -> status.phase().isTerminal());

      assertThat(end.container("init").orElseThrow().state()).isEqualTo(new Terminated(3, "Error"));
    }
  }

  @Test
  @Tag("real-threads")
  void aContainerThatIgnoresTheSignalIsKilled() {
    try (Kubelet kubelet = scripted("app", "ignore SIGTERM")) {
      Pod pod = kubelet.api().createPod(PodManifest.of("web", APP).withFinalizers(List.of("a/b")));
      awaitStatus(kubelet, PodStatus::isReady);

      kubelet.api().deletePod(pod.name(), pod.uid(), Duration.ofSeconds(5));

      PodStatus end = awaitStatus(kubelet, status -> status.phase().isTerminal());
      assertThat(end.container("app").orElseThrow().state())
          .isEqualTo(new Terminated(137, "Error"));
    }
  }

  private static Kubelet scripted(String container, String script) {
    return Kubelet.builder()
        .speedUp(100)
        .scripts(
            (pod, name) ->
                Optional.of(ContainerScript.parse(script)).filter(any -> name.equals(container)))
        .start();
  }

  private static PodStatus awaitStatus(Kubelet kubelet, Predicate<PodStatus> wanted) {
    return await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> kubelet.api().getPod(PodName.of("web")).orElseThrow().status(), wanted);
  }
}

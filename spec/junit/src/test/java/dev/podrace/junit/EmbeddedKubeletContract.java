package dev.podrace.junit;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.readiness.Readiness;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the embedded kubelet does on any API server. No test waits for time to pass. */
abstract class EmbeddedKubeletContract {
  static final String APP = "containers: [{name: app, image: 'app:1'}]";
  static final String PROBED =
      APP.replace(
          "}]",
          ", readinessProbe: {tcpSocket: {port: 80}}, livenessProbe: {tcpSocket: {port: 80}}}]");

  @RegisterExtension final EmbeddedKubelet kubelet = EmbeddedKubelet.on(this::client);

  abstract KubernetesClient client();

  @Test
  void aPodWithNoNodeStartsWithNoCallFromTheTest() {
    create("name: web", APP);

    Pod ready = client().pods().withName("web").waitUntilReady(1, TimeUnit.MINUTES);

    assertThat(ready.getSpec().getNodeName()).isEqualTo("podrace");
    assertThat(kubelet.elapsed()).isZero();
  }

  @Test
  void anExitIsInTheApiWhenTheCallReturns() {
    create("name: job", APP + ", restartPolicy: Never");

    kubelet.pod("job").exit("app", 137);

    assertThat(read("job").getStatus().getPhase()).isEqualTo("Failed");
    assertThat(app(read("job")).getState().getTerminated().getExitCode()).isEqualTo(137);
  }

  @Test
  void eachBackOffLastsExactlyItsTime() {
    create("name: web", APP);
    PodControl web = kubelet.pod("web").exit("app", 1);

    for (int seconds : List.of(10, 20, 40, 80, 160, 300, 300)) {
      web.exit("app", 1);
      kubelet.advance(Duration.ofSeconds(seconds).minusMillis(1));
      assertThat(app(read("web")).getState().getWaiting().getReason())
          .isEqualTo("CrashLoopBackOff");
      kubelet.advance(Duration.ofMillis(1));
      assertThat(app(read("web")).getState().getRunning()).isNotNull();
    }

    assertThat(app(read("web")).getRestartCount()).isEqualTo(8);
  }

  @Test
  void readinessFollowsTheProbeAtItsThreshold() {
    PodControl web = readyPod(PROBED);
    List<Duration> times = new ArrayList<>(List.of(kubelet.elapsed()));

    web.failReadiness("app").advanceUntil(pod -> !Readiness.isPodReady(pod));
    times.add(kubelet.elapsed());
    web.passReadiness("app").advanceUntil(Readiness::isPodReady);
    times.add(kubelet.elapsed());

    assertThat(times).extracting(Duration::toSeconds).containsExactly(1L, 31L, 41L);
  }

  @Test
  void aFailingLivenessProbeRestartsTheContainerOnce() {
    readyPod(PROBED).failLiveness("app");

    kubelet.advance(Duration.ofMinutes(5));

    assertThat(app(read("web")).getRestartCount()).isEqualTo(1);
  }

  @Test
  void aLostSandboxIsReplacedAndTheInitContainerRunsAgain() {
    PodControl web = readyPod(APP + ", initContainers: [{name: init, image: 'app:1'}]");

    Pod again = web.loseSandbox().get();

    assertThat(app(again).getRestartCount()).isEqualTo(1);
    assertThat(again.getStatus().getInitContainerStatuses().get(0).getRestartCount()).isEqualTo(1);
  }

  @Test
  void aRestartForgetsTheBackOffButNotTheDeadline() {
    readyPod(APP + ", activeDeadlineSeconds: 100");
    kubelet.advance(Duration.ofSeconds(60));
    PodControl web = kubelet.pod("web").exit("app", 1).exit("app", 1);

    kubelet.restart();

    assertThat(app(read("web")).getState().getRunning()).isNotNull();
    Pod failed = web.advanceUntil(pod -> pod.getStatus().getPhase().equals("Failed"));
    assertThat(failed.getStatus().getReason()).isEqualTo("DeadlineExceeded");
    assertThat(kubelet.elapsed()).hasSeconds(100);
  }

  @Test
  void aDeadlineMayBeSetWhileThePodRuns() {
    readyPod(APP);

    client()
        .pods()
        .withName("web")
        .edit(
            pod -> new PodBuilder(pod).editSpec().withActiveDeadlineSeconds(50L).endSpec().build());

    Pod failed =
        kubelet.pod("web").advanceUntil(pod -> pod.getStatus().getPhase().equals("Failed"));
    assertThat(failed.getStatus().getReason()).isEqualTo("DeadlineExceeded");
  }

  @Test
  void aDeletedPodStaysForItsGracePeriod() {
    readyPod(APP).ignoreStopSignal("app");

    client().pods().withName("web").delete();
    kubelet.advance(Duration.ofSeconds(29));

    assertThat(read("web").isMarkedForDeletion()).isTrue();
    assertThat(Readiness.isPodReady(read("web"))).isTrue();
    kubelet.advance(Duration.ofSeconds(1));
    assertThat(read("web")).isNull();
  }

  @Test
  void aPodThatObeysItsStopSignalGoesWithNoCallFromTheTest() {
    readyPod(APP);

    client().pods().withName("web").delete();

    // Not by a watch: the mock drops what happens between a list and the watch that follows it.
    new Patience(Duration.ofMinutes(1))
        .until(() -> Optional.of("gone").filter(any -> read("web") == null), () -> "the pod stays");
  }

  @Test
  void aScriptPlaysInAPodWithAGeneratedName() {
    kubelet.script("app", "run 30s; exit 1 | run 1m; exit 0");
    create("generateName: job-, labels: {job: report}", APP + ", restartPolicy: OnFailure");

    kubelet
        .podWithLabel("job", "report")
        .advanceUntil(pod -> pod.getStatus().getPhase().equals("Succeeded"));

    assertThat(kubelet.elapsed()).hasSeconds(90);
  }

  @Test
  void closingLeavesNeitherNodeNorPods() {
    readyPod(APP);

    kubelet.close();

    assertThat(read("web")).isNull();
    assertThat(client().nodes().withName("podrace").get()).isNull();
  }

  PodControl readyPod(String spec) {
    create("name: web", spec);
    kubelet.pod("web").advanceUntil(Readiness::isPodReady);
    return kubelet.pod("web");
  }

  void create(String metadata, String spec) {
    String yaml =
        "apiVersion: v1\nkind: Pod\nmetadata: {%s}\nspec: {automountServiceAccountToken: false, %s}";
    client()
        .resource(
            client()
                .getKubernetesSerialization()
                .unmarshal(yaml.formatted(metadata, spec), Pod.class))
        .create();
  }

  /** Reads past the extension, which would let the node catch up first. */
  Pod read(String name) {
    return client().pods().withName(name).get();
  }

  static ContainerStatus app(Pod pod) {
    return pod.getStatus().getContainerStatuses().get(0);
  }
}

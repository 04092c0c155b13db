package dev.podrace.model.loop;

import static dev.podrace.model.TestNode.SIDECAR;
import static dev.podrace.model.TestNode.WEB;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.TestNode;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent.Reason;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.RestartPolicy;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class StaticPodsTest {
  private static final PodManifest ETCD =
      PodManifest.of("etcd", WEB.withTerminationGracePeriod(ofSeconds(10)));
  private static final PodManifest EDITED = ETCD.withLabel("revision", "2");

  @RegisterExtension final TestNode node = new TestNode();

  @Test
  void aMirrorPodComesAndGoesWithItsManifest() {
    Pod pod = node.write(ETCD);
    assertThat(mirror().mirrorOf()).contains(pod.uid());
    assertThat(mirror().status().isReady()).isTrue();

    node.act(() -> node.manifests.remove(ETCD.name()));

    node.assertEmpty();
  }

  @Test
  void aNewVersionAndItsMirrorWaitUntilTheOldOneHasStopped() {
    node.script("app", "ignore SIGTERM");
    Pod old = node.write(ETCD);

    Pod edited = node.write(EDITED);
    node.pass(9);
    assertThat(mirror().mirrorOf()).contains(old.uid());
    node.pass(3);

    assertThat(node.events(Reason.STARTED)).containsExactly("0s Started app", "10s Started app");
    assertThat(mirror().mirrorOf()).contains(edited.uid());
    assertThat(mirror().status().isReady()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 30})
  void aDeletedMirrorPodIsReplacedAndStopsNothing(int grace) {
    node.write(ETCD);
    Pod first = mirror();

    node.delete(first, grace);

    assertThat(mirror().uid()).isNotEqualTo(first.uid());
    assertThat(mirror().status()).isEqualTo(first.status());
    assertThat(node.events(Reason.KILLING)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"api.listPods", "api.createMirrorPod"})
  void aStaticPodRunsWithoutTheApiServer(String call) {
    node.calls.fail(call);

    Pod pod = node.write(ETCD);
    assertThat(node.running(pod)).containsExactly("app");
    assertThat(node.api.listPods()).isEmpty();
    node.calls.restore(call);
    node.pass(2);

    assertThat(mirror().status().isReady()).isTrue();
  }

  @Test
  void aMirrorPodThatCouldNotBeDeletedGoesLater() {
    node.write(ETCD);
    node.calls.fail("api.deletePod");

    node.act(() -> node.manifests.remove(ETCD.name()));
    assertThat(mirror().status().phase())
        .as("a manifest may be put back")
        .isEqualTo(PodPhase.RUNNING);
    node.calls.restore("api.deletePod");
    node.pass(2);

    node.assertEmpty();
  }

  @Test
  void anUnreadableDirectoryStopsNothing() {
    Pod pod = node.write(ETCD);
    node.calls.fail("manifests.listPods");

    node.restart(node.calls::forget);
    Pod other = node.create(WEB);

    assertThat(node.running(pod)).containsExactly("app");
    assertThat(node.running(other)).containsExactly("app");
    assertThat(node.calls.to("api.deletePod")).isEmpty();
  }

  @Test
  void aManifestThatIsPutBackRunsAgainAndNoTimerOfItsFirstLifeHitsIt() {
    PodManifest manifest = ETCD.withSpec(ETCD.spec().withInitContainers(SIDECAR));
    node.write(manifest);
    node.act(() -> node.manifests.remove(ETCD.name()));
    node.script("app", "ignore SIGTERM");

    node.write(manifest);
    node.pass(5);
    node.act(() -> node.manifests.remove(ETCD.name()));
    node.pass(10);

    assertThat(node.events(Reason.KILLING))
        .containsExactly(
            "0s Killing app", "0s Killing proxy", "5s Killing app", "15s Killing proxy");
  }

  @Test
  void aNewLifeGetsANewMirrorPodIfTheOldOneHasEnded() {
    Pod pod = node.write(ETCD.withSpec(WEB.withRestartPolicy(RestartPolicy.NEVER)));
    node.exit(pod, "app", 0);
    Pod ended = mirror();
    assertThat(ended.status().phase()).isEqualTo(PodPhase.SUCCEEDED);

    node.restart(
        () -> node.engine.removeSandbox(node.engine.listSandboxes(Optional.empty()).get(0).id()));

    assertThat(mirror().uid()).isNotEqualTo(ended.uid());
    assertThat(mirror().status().isReady()).isTrue();
  }

  @Test
  void theActiveDeadlineOfAnEarlierLifeDoesNotEndALaterOne() {
    PodManifest manifest = ETCD.withSpec(WEB.withActiveDeadline(ofSeconds(20)));
    node.write(manifest);
    node.pass(5);
    node.act(() -> node.manifests.remove(ETCD.name()));

    node.write(manifest);
    node.pass(20);

    assertThat(node.events(Reason.DEADLINE_EXCEEDED)).containsExactly("25s DeadlineExceeded");
  }

  private Pod mirror() {
    return node.api.getPod(ETCD.name()).orElseThrow();
  }
}

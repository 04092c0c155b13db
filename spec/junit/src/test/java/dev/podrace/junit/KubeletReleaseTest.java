package dev.podrace.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.server.mock.EnableKubernetesMockClient;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A restart of kubelet 1.34 makes a probed pod unready for a moment. The shipped one does not. */
@EnableKubernetesMockClient(crud = true, https = false)
class KubeletReleaseTest {
  private static final String STAYS_READY = "it stays ready";

  KubernetesClient client;

  record Seen(boolean wasReady, boolean flipped) {
    Seen after(Pod pod) {
      boolean ready = Pods.isReady(pod);
      return new Seen(wasReady || ready, flipped || (wasReady && !ready));
    }
  }

  @Test
  void histories() {
    PodHistories histories = PodHistories.of(Pods.probed()).allow(1, Fault.KUBELET_RESTART);
    Consumer<PodHistories> check =
        each ->
            each.watch(new Seen(false, false), Seen::after)
                .always(STAYS_READY, (seen, truth) -> !seen.flipped());

    assertThatThrownBy(() -> check.accept(histories)).hasMessageContaining(STAYS_READY);
    check.accept(histories.kubelet(KubeletRelease.SHIPPED));
  }

  @Test
  void interleavings() {
    Interleavings search =
        Interleavings.of(Pods.probed())
            .allow(1, Fault.KUBELET_RESTART)
            .controller(Cluster::cachedPods)
            .always(STAYS_READY, pods -> pods.stream().allMatch(Pods::isReady));

    assertThatThrownBy(search::check).hasMessageContaining(STAYS_READY);
    assertThat(search.kubelet(KubeletRelease.SHIPPED).check())
        .anyMatch(bound -> bound.contains("the kubelet is shipped"));
  }

  @Test
  void embeddedKubelet() {
    assertThat(staysReady(EmbeddedKubelet.on(() -> client))).isFalse();
    assertThat(staysReady(EmbeddedKubelet.on(() -> client).kubelet(KubeletRelease.SHIPPED)))
        .isTrue();
  }

  private boolean staysReady(EmbeddedKubelet stopped) {
    try (EmbeddedKubelet kubelet = stopped.start()) {
      client.resource(Pods.probed()).create();
      kubelet.advance(Duration.ofMinutes(1));
      assertThat(Pods.isReady(kubelet.pod("web").get())).isTrue();
      kubelet.restart();
      return IntStream.range(0, 12)
          .allMatch(
              second -> {
                boolean ready = Pods.isReady(kubelet.pod("web").get());
                kubelet.advance(Duration.ofSeconds(1));
                return ready;
              });
    }
  }
}

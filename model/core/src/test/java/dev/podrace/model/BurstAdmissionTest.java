package dev.podrace.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.memory.InMemoryApiServer;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Resources;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class BurstAdmissionTest {
  private static final int CAPACITY = 10;

  /** The pods are there before the kubelet, so one sync loop gets them all. */
  @Property(seed = "5", tries = 40)
  void admitsEachPodOfABurstThatFitsBesideTheEarlierOnes(
      @ForAll @Size(max = 8) List<@IntRange(max = 6) Integer> requests)
      throws InterruptedException {
    InMemoryApiServer api = new InMemoryApiServer(InMemoryApiServer.Contents.EMPTY);
    List<Boolean> fits = new ArrayList<>();
    int held = 0;
    for (int request : requests) {
      Container app = Container.of("app", "nginx").withRequests(new Resources(request, 0));
      api.createPod(PodManifest.of("pod-" + fits.size(), PodSpec.of(app)));
      boolean room = held + request <= CAPACITY;
      fits.add(room);
      held += room ? request : 0;
    }
    ManualClock clock = new ManualClock();

    try (Kubelet kubelet =
        Kubelet.builder()
            .clock(clock)
            .apiServer(api)
            .capacity(new Resources(CAPACITY, 0))
            .start()) {
      clock.advance(Duration.ZERO);

      assertThat(kubelet.api().listPods().stream().map(pod -> pod.status().isReady()))
          .isEqualTo(fits);
    }
  }
}

package dev.podrace.model.volume;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podrace.model.Kubelet;
import dev.podrace.model.ManualClock;
import dev.podrace.model.TestNode;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException;
import dev.podrace.model.port.VolumeDriver;
import dev.podrace.model.port.VolumeMount;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A kubelet that was given a volume driver. */
class VolumeDriverTest {
  private static final PodSpec SPEC = TestNode.WEB.withVolumes("data");

  private final ManualClock clock = new ManualClock();
  private final Set<VolumeMount> mounted = new ConcurrentSkipListSet<>();
  private final List<String> calls = new CopyOnWriteArrayList<>();
  private final List<PodEvent.Reason> warnings = new CopyOnWriteArrayList<>();

  /** These calls take effect, and then fail. */
  private final Set<String> failing = new ConcurrentSkipListSet<>();

  private final VolumeDriver driver =
      new VolumeDriver() {
        @Override
        public void mount(VolumeMount mount) {
          mounted.add(mount);
          called(mount.pod().map(pod -> "publish " + pod).orElse("stage"));
        }

        @Override
        public void unmount(VolumeMount mount) {
          mounted.remove(mount);
          called(mount.pod().map(pod -> "unpublish " + pod).orElse("unstage"));
        }

        @Override
        public List<VolumeMount> listMounts() {
          called("list");
          return List.copyOf(mounted);
        }
      };

  private final Kubelet kubelet =
      Kubelet.builder()
          .clock(clock)
          .volumeDriver(driver)
          .eventRecorder(
              event -> {
                if (event.reason().isWarning()) {
                  warnings.add(event.reason());
                }
              })
          .start();

  @AfterEach
  void close() {
    kubelet.close();
  }

  @Test
  void aSharedVolumeIsStagedOnceAndUnstagedAfterItsLastPod() throws InterruptedException {
    Pod first = create("a");
    Pod second = create("b");
    assertThat(isReady(first) && isReady(second)).isTrue();
    delete(first);
    delete(second);

    assertThat(calls)
        .containsExactly(
            "list",
            "stage",
            "publish a-1",
            "publish b-2",
            "unpublish a-1",
            "unpublish b-2",
            "unstage");
    assertThat(kubelet.api().listPods()).isEmpty();
    assertThat(warnings).isEmpty();
  }

  @Test
  void aVolumeIsStagedAgainAfterAnUnstageThatFailed() throws InterruptedException {
    failing.add("unstage");
    delete(create("a"));

    Pod next = create("b");
    pass(10);

    assertThat(isReady(next)).isTrue();
    assertThat(calls).endsWith("unstage", "stage", "publish b-2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"stage", "publish a-1"})
  void aPodWaitsWithAWarningForAMountThatFails(String call) throws InterruptedException {
    failing.add(call);
    Pod pod = create("a");
    assertThat(isReady(pod)).isFalse();
    assertThat(warnings).containsOnly(PodEvent.Reason.FAILED_MOUNT);

    failing.clear();
    pass(2);

    assertThat(isReady(pod)).isTrue();
  }

  @Test
  void aRestartedKubeletUnmountsNothingOfARunningPodAndAllOfOneThatHasGone()
      throws InterruptedException {
    Pod stays = create("a");
    mounted.add(VolumeMount.published("data", new PodUid("gone")));
    mounted.add(VolumeMount.staged("spare"));

    kubelet.restart();
    pass(10);

    assertThat(mounted)
        .containsExactly(VolumeMount.staged("data"), VolumeMount.published("data", stays.uid()));
    assertThat(calls).doesNotContain("unpublish a-1");
  }

  @Test
  void aDeletionWaitsUntilTheMountsCanBeListed() throws InterruptedException {
    Pod pod = create("a");
    failing.add("list");
    kubelet.restart();
    delete(pod);
    assertThat(kubelet.api().listPods()).hasSize(1);

    failing.clear();
    pass(2);

    assertThat(kubelet.api().listPods()).isEmpty();
    assertThat(mounted).isEmpty();
  }

  @Test
  void aDriverBesideAnotherVolumesPortIsRefused() {
    Kubelet.Builder both = Kubelet.builder().volumeDriver(driver).volumes(new TestNode().volumes);

    assertThatThrownBy(both::start).hasMessageContaining("give one or the other");
  }

  private void called(String call) {
    calls.add(call);
    if (failing.contains(call)) {
      throw new PortException("timed out");
    }
  }

  private Pod create(String name) throws InterruptedException {
    Pod pod = kubelet.api().createPod(PodManifest.of(name, SPEC));
    pass(0);
    return pod;
  }

  private void delete(Pod pod) throws InterruptedException {
    kubelet.api().deletePod(pod.name(), pod.uid(), Duration.ofSeconds(30));
    pass(0);
  }

  private boolean isReady(Pod pod) {
    return kubelet.api().getPod(pod.name()).orElseThrow().status().isReady();
  }

  private void pass(int seconds) throws InterruptedException {
    clock.advance(Duration.ofSeconds(seconds));
  }
}

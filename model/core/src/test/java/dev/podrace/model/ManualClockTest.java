package dev.podrace.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.podrace.model.control.ContainerScript;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class ManualClockTest {
  private static final PodManifest WEB =
      PodManifest.of("web", PodSpec.of(Container.of("app", "nginx")));

  private final ManualClock clock = new ManualClock();

  @Test
  void oneAdvanceTakesEveryBackOffInItsTurn() throws InterruptedException {
    List<Long> starts = new CopyOnWriteArrayList<>();
    try (Kubelet kubelet =
        Kubelet.builder()
            .clock(clock)
            .scripts((pod, name) -> Optional.of(ContainerScript.parse("run 1s; exit 1")))
            .eventRecorder(
                event -> {
                  if (event.reason() == PodEvent.Reason.STARTED) {
                    starts.add(clock.elapsed().toSeconds());
                  }
                })
            .start()) {
      kubelet.api().createPod(WEB);

      clock.advance(Duration.ofMinutes(5));
    }

    assertThat(starts).containsExactly(0L, 1L, 12L, 33L, 74L, 155L);
    assertThat(clock.elapsed()).hasMinutes(5);
  }

  @Test
  void closingInterruptsACallThatBlocks() throws InterruptedException {
    CountDownLatch blocked = new CountDownLatch(1);
    AtomicBoolean interrupted = new AtomicBoolean();
    try (Kubelet kubelet =
        Kubelet.builder()
            .clock(clock)
            .eventRecorder(
                event -> {
                  if (blocked.getCount() > 0) {
                    blocked.countDown();
                    try {
                      new CountDownLatch(1).await();
                    } catch (InterruptedException e) {
                      interrupted.set(true);
                    }
                  }
                })
            .start()) {
      kubelet.api().createPod(WEB);
      blocked.await();
    }

    assertThat(interrupted).isTrue();
  }

  @Test
  void refusesToGoBackOrToBeSpedUp() {
    assertThatIllegalArgumentException().isThrownBy(() -> clock.advance(Duration.ofSeconds(-1)));
    assertThatIllegalStateException().isThrownBy(Kubelet.builder().clock(clock).speedUp(2)::start);
  }
}

package dev.podrace.model.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.PodUid;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BackOffsTest {
  private static final PodUid POD = new PodUid("pod");

  private final BackOffs backOffs = BackOffs.create(Concurrency.LOCK_FREE, Map.of());

  @Test
  void theFirstRestartIsImmediateAndThenTheWaitDoublesToFiveMinutes() {
    assertThat(IntStream.range(0, 9).mapToLong(this::secondsAfterExit))
        .containsExactly(0L, 10L, 20L, 40L, 80L, 160L, 300L, 300L, 300L);
  }

  @Test
  void anExitCountsOnce() {
    secondsAfterExit(0);
    assertThat(secondsAfterExit(1)).isEqualTo(10);
    assertThat(secondsAfterExit(1)).isZero();
    assertThat(backOffs.waitingContainers(POD)).isEmpty();
  }

  @Test
  void aLongRunIsForgivenButAWaitIsNotCutShort() {
    secondsAfterExit(0);
    backOffs.countExit("app", instance(1));
    backOffs.reset(POD, "app");
    assertThat(backOffs.waitingContainers(POD)).containsExactly("app");

    backOffs.endWait(POD, "app");
    backOffs.reset(POD, "app");
    assertThat(secondsAfterExit(2)).isZero();
  }

  private long secondsAfterExit(int number) {
    long seconds = backOffs.countExit("app", instance(number)).orElse(Duration.ZERO).toSeconds();
    backOffs.endWait(POD, "app");
    return seconds;
  }

  private static ContainerId instance(int number) {
    return new ContainerId(POD, "app#" + number);
  }
}

package dev.podrace.model.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.PodUid;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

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

  @Test
  void onlyAnExitThatBeginsAWaitIsACrashLoop() {
    assertThat(backOffs.countExit("app", instance(0))).isEmpty();
    assertThat(backOffs.startErrors(POD)).isEmpty();
    backOffs.countExit("app", instance(1));
    assertThat(backOffs.startErrors(POD))
        .containsExactly(entry("app", StartError.CRASH_LOOP_BACK_OFF));

    backOffs.setStartError(POD, "app", StartError.RUN_CONTAINER);

    assertThat(backOffs.countExit("app", instance(1))).isEmpty();
    assertThat(backOffs.startErrors(POD)).containsExactly(entry("app", StartError.RUN_CONTAINER));
  }

  @Test
  void failedPullsBackOffUntilTheContainerStarts() {
    assertThat(backOffs.countFailedPull(POD, "app")).hasSeconds(10);
    assertThat(backOffs.setStartError(POD, "app", StartError.IMAGE_PULL_BACK_OFF)).isTrue();
    assertThat(backOffs.setStartError(POD, "app", StartError.IMAGE_PULL_BACK_OFF)).isFalse();
    assertThat(backOffs.isPullWaiting(POD, "app")).isTrue();
    assertThat(backOffs.endWait(POD, "app")).isTrue();
    assertThat(backOffs.endWait(POD, "app")).isFalse();
    assertThat(backOffs.isPullWaiting(POD, "app")).isFalse();
    assertThat(backOffs.countFailedPull(POD, "app")).hasSeconds(20);

    backOffs.clearStartError(POD, "app");

    assertThat(backOffs.snapshot()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aSandboxWaitsUntilItIsLetGoOrThePodIsRemoved(Concurrency concurrency) {
    BackOffs table = BackOffs.create(concurrency, Map.of());

    assertThat(table.setSandboxWaiting(POD, false)).isFalse();
    assertThat(table.setSandboxWaiting(POD, true)).isTrue();
    assertThat(table.isSandboxWaiting(POD)).isTrue();
    assertThat(table.snapshot()).containsOnlyKeys(POD);
    table.removePod(POD);
    assertThat(table.isSandboxWaiting(POD)).isFalse();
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

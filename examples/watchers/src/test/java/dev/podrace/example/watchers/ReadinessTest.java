package dev.podrace.example.watchers;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.podrace.junit.PodHistories;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class ReadinessTest {
  @Test
  void theConditionsPresenceProvesNothing() {
    String message =
        assertThrows(AssertionError.class, () -> check(Readiness::hasReadyCondition)).toString();

    assertTrue(message.contains("main has not run"), message);
  }

  @Test
  void aTerminatingPodIsStillReady() {
    String message = assertThrows(AssertionError.class, () -> check(Readiness::isReady)).toString();

    assertTrue(message.contains("Running, deleting"), message);
  }

  @Test
  void theCorrectCheckPasses() {
    check(Readiness::isUp);
  }

  @Test
  void itIsNotEnoughToRememberThatThePodWasUp() {
    assertThrows(AssertionError.class, this::checkALatch);
  }

  private void checkALatch() {
    PodHistories.of(Rollout.member("web", 1))
        .watch(false, (wasUp, pod) -> wasUp || Readiness.isUp(pod))
        .atRest("a pod that is up runs", (up, truth) -> !up || truth.isRunning("main"));
  }

  private static void check(Function<Pod, Boolean> readiness) {
    PodHistories.of(Rollout.member("web", 1))
        .watch(readiness)
        .always("it has started", (up, truth) -> !up || truth.hasRun("main"))
        .always("it is not on its way out", (up, truth) -> !up || !truth.isTerminating());
  }
}

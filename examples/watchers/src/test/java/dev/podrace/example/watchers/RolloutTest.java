package dev.podrace.example.watchers;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.podrace.junit.Fault;
import dev.podrace.junit.Interleavings;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class RolloutTest {
  @Test
  void trustingATerminatingMemberTakesTwoDown() {
    String message = assertThrows(AssertionError.class, () -> check(Readiness::isReady)).toString();

    System.out.println(message);
    assertTrue(message.contains("deletes pod a") && message.contains("deletes pod b"), message);
  }

  @Test
  void theCorrectRolloutKeepsOneUpAndFinishes() {
    check(Readiness::isUp);
  }

  private static void check(Predicate<Pod> isUp) {
    Interleavings.of(Rollout.member("a", 1), Rollout.member("b", 1))
        .mayCreate(Rollout.member("a", 2), Rollout.member("b", 2))
        .allow(1, Fault.API_FAILURE, Fault.CONTROLLER_RESTART)
        .controller(
            cluster ->
                new Rollout(isUp, cluster::create, cluster::delete).reconcile(cluster.cachedPods()))
        .always("a member is up", pods -> pods.stream().anyMatch(Readiness::isUp))
        .eventually(
            "all members are new",
            pods -> pods.size() == 2 && pods.stream().allMatch(Rollout::isNew))
        .check();
  }
}

package dev.podrace.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** A second {@code allow} adds a budget of its own. */
class BudgetsIT {
  private static final Pod WEB = Pods.plain("web");

  @Test
  void historiesHaveTheFaultsOfBothCallsAndNoMoreOfEither() {
    PodHistories crashed = PodHistories.of(WEB).allow(1, Fault.CRASH);
    PodHistories both = crashed.allow(1, Fault.DELETION);

    never(crashed, Pod::isMarkedForDeletion);
    never(both, pod -> restarts(pod) > 1);
    assertThatThrownBy(() -> never(both, BudgetsIT::hadBoth)).isInstanceOf(AssertionError.class);
    assertThat(both.bounds())
        .contains("up to 1 of: a container exiting with 1", "up to 1 of: a deletion");
  }

  @Test
  void callsThatNameTheSameFaultShareTheSum() {
    PodHistories twice = PodHistories.of(WEB).allow(1, Fault.CRASH).allow(1, Fault.CRASH);

    assertThatThrownBy(() -> never(twice, pod -> restarts(pod) > 1))
        .isInstanceOf(AssertionError.class);
    never(twice, pod -> restarts(pod) > 2);
  }

  @Test
  void soDoInterleavings() {
    assertThatThrownBy(never(BudgetsIT::hadBoth)::check).isInstanceOf(AssertionError.class);
    assertThat(String.join("\n", never(pod -> restarts(pod) > 1).check()))
        .contains(
            "up to 1 of: a container exiting with 1; a failed call",
            "up to 1 of: a deletion",
            "never cleared");
  }

  private static Interleavings never(Predicate<Pod> met) {
    return Interleavings.of(WEB)
        .allow(1, Fault.CRASH, Fault.API_FAILURE)
        .allow(1, Fault.DELETION)
        .controller(Cluster::cachedPods)
        .always("never", pods -> pods.stream().noneMatch(met));
  }

  private static void never(PodHistories histories, Predicate<Pod> met) {
    histories.watch(met::test).always("never", (says, truth) -> !says);
  }

  private static boolean hadBoth(Pod pod) {
    return restarts(pod) > 0 && pod.isMarkedForDeletion();
  }

  private static int restarts(Pod pod) {
    return Pods.mainOf(pod).map(ContainerStatus::getRestartCount).orElse(0);
  }
}

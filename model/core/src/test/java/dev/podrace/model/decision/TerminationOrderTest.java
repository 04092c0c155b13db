package dev.podrace.model.decision;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.Runtimes;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.port.ContainerInfo;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TerminationOrderTest {
  @ParameterizedTest
  @CsvSource({
    "side1:running side2:running a:running b:running, 30, a b",
    "side1:running side2:running, 30, side2",
    "side1:running init:running, 30, init",
    "side1:running side2:running a:running, 0, side1 side2 a"
  })
  void sidecarsStopLastAndInReverseWhileThereIsTime(String runtime, int grace, String next) {
    PodSpec spec = Runtimes.pod(RestartPolicy.ALWAYS, "side1 init side2 a b").spec();

    assertThat(
            TerminationOrder.next(spec, Runtimes.of(runtime).possiblyRunning(), ofSeconds(grace)))
        .extracting(ContainerInfo::name)
        .containsExactly(next.split(" ", -1));
  }

  @ParameterizedTest
  @CsvSource({"-5, 2", "0, 2", "3, 3"})
  void aContainerAlwaysGetsTwoSeconds(int grace, int timeout) {
    assertThat(TerminationOrder.stopTimeout(ofSeconds(grace))).hasSeconds(timeout);
  }
}

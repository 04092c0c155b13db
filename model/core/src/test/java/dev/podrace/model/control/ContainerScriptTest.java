package dev.podrace.model.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.podrace.model.pod.ProbeType;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContainerScriptTest {
  @ParameterizedTest
  @CsvSource({"250ms, PT0.25S", "1.5 s, PT1.5S", "2m, PT2M", "0.5h, PT30M"})
  void readsEachUnitOfTime(String time, Duration expected) {
    assertThat(ContainerScript.parse("run " + time).stepsOf(0))
        .containsExactly(new ContainerScript.Run(expected));
  }

  @Test
  void passesOverEmptyStepsAndCase() {
    assertThat(ContainerScript.parse("PASS  startup;; Ignore SIGTERM,\r\nexit 255;").stepsOf(0))
        .containsExactly(
            new ContainerScript.AnswerProbe(ProbeType.STARTUP, true),
            new ContainerScript.IgnoreStopSignal(),
            new ContainerScript.Exit(255));
  }

  @Test
  void aRefusalNamesItsCause() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ContainerScript.parse("run 1s; Sleep 2"))
        .withMessageStartingWith("unknown step 'Sleep 2'");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ContainerScript.parse("exit 1; exit 2"))
        .withMessageStartingWith("no step can follow an exit");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new ContainerScript(List.of()))
        .withMessage("a script needs at least one attempt");
  }
}

package dev.podrace.stress.deep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.stress.process.Alone;
import dev.podrace.stress.process.ChildJvm;
import dev.podrace.stress.shard.Shard;
import dev.podrace.stress.verdict.Verdicts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ArgumentsSource;

/**
 * Runs {@code podrace check --deep} as a user would, in place of the report's usual searches. An
 * incomplete search fails.
 */
@EnabledIfSystemProperty(named = "stress.deep", matches = "true", disabledReason = "nightly only")
@Alone
final class DeepCheckIT {
  @ParameterizedTest
  @ArgumentsSource(Shard.Batches.class)
  void everyRaceAndSurveyHasItsVerdictWithOneDisturbanceMore(Shard batch) throws Exception {
    Path log = Verdicts.OUTPUT.resolve("check-deep-" + batch.index() + ".log");
    List<String> command =
        List.of(
            "-XX:+UseParallelGC",
            "-XX:MaxRAMPercentage=80",
            "-XX:NewRatio=30",
            "dev.podrace.cli.Podrace",
            "check",
            "--deep",
            "--shard=" + batch,
            "--report=" + Verdicts.REPORT);
    Verdicts.deleteResults(Verdicts.REPORT, "check");

    int status = ChildJvm.run(command, Verdicts.OUTPUT, log);

    assertThat(status).as("the exit status after%n%s", Files.readString(log)).isZero();
  }
}

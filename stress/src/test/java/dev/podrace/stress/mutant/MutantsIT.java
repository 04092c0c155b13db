package dev.podrace.stress.mutant;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.stress.process.Alone;
import dev.podrace.stress.process.ChildJvm;
import dev.podrace.stress.verdict.Verdicts;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Measures the rules and scenarios: runs {@code podrace check}, and nothing else, on each mutant.
 */
@EnabledIfSystemProperty(named = "stress.mutants", matches = ".+", disabledReason = "nightly only")
@Alone
final class MutantsIT {
  private static final int VIOLATION = 1;

  static Stream<Mutant> selected() {
    return Mutants.ALL.stream()
        .filter(each -> each.name().matches(System.getProperty("stress.mutants", ".+")));
  }

  @ParameterizedTest
  @MethodSource("selected")
  void checkCatchesItUnlessItIsHarmless(Mutant mutant, @TempDir Path classes) throws Exception {
    mutant.compileInto(classes);
    Path log = Verdicts.OUTPUT.resolve("mutant-" + mutant.name() + ".log");
    // The last class path on a command line counts.
    String classPath = classes + File.pathSeparator + System.getProperty("java.class.path");

    int status =
        ChildJvm.run(
            List.of(
                "-cp",
                classPath,
                "-XX:+UseParallelGC",
                "dev.podrace.cli.Podrace",
                "check",
                "--fail-fast"),
            Verdicts.OUTPUT,
            log);

    String output = Files.readString(log);
    // A JVM that cannot start exits with 1 too. A node that never comes to rest cannot be searched.
    boolean caught =
        (status == VIOLATION && output.contains("states")) || output.contains("never settles");
    assertThat(mutant.harmless().isPresent() ? status == 0 : caught)
        .as("exit status %d after%n%s", status, output)
        .isTrue();
  }
}

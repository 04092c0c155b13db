package dev.podrace.explorer;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsTest {
  @Test
  void searchThatIsCutShortNeverHolds() {
    for (int limit = 0; limit < 288; limit++) {
      Result result = new Search(TwoPhaseCommit.model(3, 3)).maxStates(limit).run();

      assertThat(result.verdict()).as("limit %d", limit).isEqualTo(Verdict.INCOMPLETE);
      assertThat(result.limit()).contains("over " + limit + " states");
    }
    assertThat(new Search(TwoPhaseCommit.model(3, 3)).maxStates(288).run().verdict())
        .isEqualTo(Verdict.HOLDS);
  }

  @Test
  void progressEndsAtTheResult() {
    List<Long> reported = new ArrayList<>();

    new Search(TwoPhaseCommit.model(3, 3))
        .onProgress(progress -> reported.add(progress.states()))
        .run();

    assertThat(reported).isSorted().hasSizeGreaterThan(1).endsWith(288L);
  }

  @ParameterizedTest(name = "{0} threads, {1}")
  @CsvSource({"1, PLAIN", "3, AUTOMATIC"})
  void runningOutOfMemoryIsIncomplete(String threads, String engine, @TempDir Path directory) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classes = System.getProperty("java.class.path");

    String output =
        Processes.run(
            directory,
            Map.of(),
            java,
            "-Xmx16m",
            "-XX:+UseSerialGC",
            "-cp",
            classes,
            TooLarge.class.getName(),
            threads,
            engine);

    assertThat(output)
        .containsPattern("INCOMPLETE after [1-9]\\d+ states: out of memory at depth [1-9]");
  }

  /** Searches over ten billion states. */
  static final class TooLarge {
    private TooLarge() {}

    public static void main(String[] arguments) {
      Search search = new Search(TwoPhaseCommit.model(14, 14)).engine(Engine.valueOf(arguments[1]));
      System.out.println(search.threads(Integer.parseInt(arguments[0])).run());
    }
  }
}

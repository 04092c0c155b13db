package dev.podrace.stress.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.cli.report.Origin;
import dev.podrace.cli.report.ReportFolder;
import dev.podrace.cli.report.Standing;
import dev.podrace.cli.report.StressResults;
import dev.podrace.stress.shard.Shard;
import dev.podrace.stress.verdict.Result.Variant;
import dev.podrace.stress.verdict.Result.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class VerdictsTest {
  private static final Shard WHOLE = new Shard(1, 1);

  @TempDir Path folder;

  @Test
  void theReportKnowsEveryVariantAndVerdict() throws IOException {
    Verdicts verdicts = new Verdicts(WHOLE);
    for (Variant variant : Variant.values()) {
      for (Verdict verdict : Verdict.values()) {
        verdicts.add(new Result("Cells: " + verdict, "lincheck", variant, verdict, 42));
      }
    }

    verdicts.save(folder, "one");

    assertThat(folder.resolve("index.html")).content().contains("Cells: exhausted", "42 runs");
    assertThat(new ReportFolder(folder).rebuild().problems())
        .contains("Lincheck: 5 wrong verdicts.");
  }

  @Test
  void theJvmsOfARunShareTheFileAndALaterRunReplacesIt() throws IOException {
    save(new Shard(2, 3), "earliest");
    for (String run : List.of("earlier", "later", "later")) {
      save(WHOLE, run);
    }

    assertThat(new ReportFolder(folder).stressResults(Origin.now(1, 1)).orElseThrow().results())
        .extracting(StressResults.Row::test)
        .containsExactly("later", "later");
  }

  @Test
  void aFailedTestOutlastsTheRightVerdictsOfAnotherJvm() throws IOException {
    Verdicts failing = new Verdicts(WHOLE);
    failing.addFailure("ComponentsIT.pairs", "lincheck");
    failing.save(folder, "one");
    save(WHOLE, "one");

    assertThat(new ReportFolder(folder).rebuild().standing()).isEqualTo(Standing.WRONG);
  }

  private void save(Shard shard, String run) throws IOException {
    Verdicts verdicts = new Verdicts(shard);
    verdicts.add(new Result(run, "lincheck", Variant.LOCK_FREE, Verdict.BOUNDED, 1));
    verdicts.save(folder, run);
  }
}

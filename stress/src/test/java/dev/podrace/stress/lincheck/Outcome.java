package dev.podrace.stress.lincheck;

import dev.podrace.stress.verdict.Result;
import dev.podrace.stress.verdict.Result.Variant;
import dev.podrace.stress.verdict.Result.Verdict;
import java.util.List;

/**
 * How a check ended.
 *
 * @param runs for each scenario, the runs whose results were compared with the specification
 * @param failure Lincheck's report, or empty if there was no violation
 */
public record Outcome(Verdict verdict, List<Integer> runs, String failure) {
  /** Returns this as a row of the table. */
  public Result as(String test, Variant variant) {
    return new Result(
        test, "lincheck", variant, verdict, runs.stream().mapToLong(each -> each).sum());
  }
}

package dev.podrace.bench.explorer;

import static dev.podrace.spec.fault.Disturbance.DELETION;
import static dev.podrace.spec.fault.Disturbance.FAILED_CALL;
import static dev.podrace.spec.fault.Disturbance.KUBELET_RESTART;

import dev.podrace.explorer.Engine;
import dev.podrace.explorer.Result;
import dev.podrace.explorer.Search;
import dev.podrace.explorer.Verdict;
import dev.podrace.spec.race.DeepSurveys;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.Scenario;

/** Counts the states of two-pod scenarios with lazy reads and without. */
public final class Reductions {
  private final int threads;
  private final int maxStates;

  private Reductions(Arguments arguments) {
    threads = arguments.threads(Runtime.getRuntime().availableProcessors());
    maxStates = arguments.option("--max-states", 20_000_000, 1, Integer.MAX_VALUE);
    arguments.requireNoMore();
  }

  /** Prints a row for each scenario. */
  public static void main(String[] words) {
    Reductions bench =
        new Reductions(new Arguments("reductions [--threads T] [--max-states N]", words));
    Figures.print("%-48s %12s %18s %10s", "two pods", "lazy reads", "no reduction", "ratio");
    bench.compare("running, a deletion", DeepSurveys.runningPods().allow(1, DELETION));
    bench.compare(
        "running, a deletion and a fault",
        DeepSurveys.runningPods().allow(1, DELETION).allow(1, FAILED_CALL));
    bench.compare(
        "running, a deletion and a restart",
        DeepSurveys.runningPods().allow(1, DELETION).allow(1, KUBELET_RESTART));
    bench.compare("from creation", DeepSurveys.newPods());
    bench.compare("from creation, atomic passes", DeepSurveys.coarse(DeepSurveys.newPods()));
    bench.compare(
        "from creation, atomic passes, a deletion",
        DeepSurveys.coarse(DeepSurveys.newPods()).allow(1, DELETION));
  }

  private void compare(String name, Scenario scenario) {
    Result lazy = search(scenario, true);
    Result plain = search(scenario, false);
    String over = plain.verdict() == Verdict.HOLDS ? "" : "over ";
    double ratio = (double) plain.size().states() / (double) lazy.size().states();
    Figures.print(
        "%-48s %12s %18s %10s",
        name,
        count(lazy),
        count(plain),
        lazy.verdict() == Verdict.HOLDS ? Figures.format("%s%.1f", over, ratio) : "unknown");
  }

  private static String count(Result result) {
    String over = result.verdict() == Verdict.HOLDS ? "" : "over ";
    return Figures.format("%s%,d", over, result.size().states());
  }

  private Result search(Scenario scenario, boolean lazyReads) {
    Result result =
        new Search(scenario.build(Effort.DEFAULT).model())
            .engine(Engine.PLAIN)
            .lazyReads(lazyReads)
            .threads(threads)
            .maxStates(maxStates)
            .run();
    Figures.requireNotViolated(result);
    return result;
  }
}

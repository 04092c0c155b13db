package dev.podrace.bench.explorer;

import static dev.podrace.spec.fault.Disturbance.CRASH;
import static dev.podrace.spec.fault.Disturbance.DELETION;
import static dev.podrace.spec.fault.Disturbance.FAILED_CALL;
import static dev.podrace.spec.fault.Disturbance.FORCE_DELETION;

import dev.podrace.explorer.Engine;
import dev.podrace.explorer.Result;
import dev.podrace.explorer.Search;
import dev.podrace.spec.race.DeepSurveys;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.Scenario;

/** Two running pods at full grain, under every safety and liveness rule, with no reduction. */
public final class Lifecycle {
  private Lifecycle() {}

  /** Searches, and prints the count of states last. */
  public static void main(String[] words) {
    Arguments arguments = new Arguments("lifecycle [--threads T]", words);
    int threads = arguments.threads(1);
    arguments.requireNoMore();
    Scenario scenario =
        DeepSurveys.runningPods().allow(1, DELETION, FORCE_DELETION, CRASH).allow(1, FAILED_CALL);
    Result result =
        new Search(scenario.build(Effort.DEFAULT).model())
            .engine(Engine.PLAIN)
            .lazyReads(false)
            .threads(threads)
            .run();
    Figures.print(result);
    Figures.requireNotViolated(result);
  }
}

package dev.podrace.bench.explorer;

import dev.podrace.explorer.Progress;
import dev.podrace.explorer.Result;
import dev.podrace.explorer.Search;
import dev.podrace.spec.race.DeepSurveys;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.World;

/** Two pods from creation, with a deletion, a fault and a restart, and no atomic pass. */
public final class FullGrain {
  private static final int REPORT_EVERY = 10_000_000;

  private long reported;

  private FullGrain() {}

  /** Searches until it is done or out of memory, and prints the count of states last. */
  public static void main(String[] words) {
    Arguments arguments = new Arguments("full-grain [--threads T] [--max-states N]", words);
    int threads = arguments.threads(Runtime.getRuntime().availableProcessors());
    int maxStates = arguments.option("--max-states", Integer.MAX_VALUE, 1, Integer.MAX_VALUE);
    arguments.requireNoMore();
    World world = DeepSurveys.withAllThree(DeepSurveys.newPods()).build(Effort.DEFAULT);
    world.bounds().forEach(bound -> Figures.print("bound: %s", bound));
    Result result =
        new Search(world.model())
            .threads(threads)
            .maxStates(maxStates)
            .onProgress(new FullGrain()::report)
            .run();
    Figures.print(result);
    Figures.requireNotViolated(result);
  }

  private void report(Progress progress) {
    if (progress.states() >= reported + REPORT_EVERY) {
      reported += REPORT_EVERY;
      System.err.println(
          Figures.format(
              "%,d states at depth %d after %.0f s",
              progress.states(), progress.depth(), Figures.seconds(progress.elapsed())));
    }
  }
}

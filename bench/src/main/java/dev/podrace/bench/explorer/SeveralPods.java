package dev.podrace.bench.explorer;

import dev.podrace.explorer.Engine;
import dev.podrace.explorer.Progress;
import dev.podrace.explorer.Result;
import dev.podrace.explorer.Search;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.spec.fault.Disturbance;
import dev.podrace.spec.race.DeepSurveys;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.World;
import java.util.List;

/** Several pods under every rule, with a deletion, a fault and a restart or the first of these. */
public final class SeveralPods {
  private static final int REPORT_EVERY = 100_000_000;

  private static final List<Disturbance> DISTURBANCES =
      List.of(Disturbance.DELETION, Disturbance.FAILED_CALL, Disturbance.KUBELET_RESTART);

  private long reported;

  private SeveralPods() {}

  /** Searches until it is done or out of memory, and prints the count of states last. */
  public static void main(String[] words) {
    Arguments arguments =
        new Arguments(
            "pods [--pods N] [--disturbances 0..3] [--running] [--atomic] [--engine E] [--threads T]"
                + " [--max-states N]",
            words);
    int pods = arguments.option("--pods", 2, 1, 8);
    int disturbances =
        arguments.option("--disturbances", DISTURBANCES.size(), 0, DISTURBANCES.size());
    boolean running = arguments.flag("--running");
    boolean atomic = arguments.flag("--atomic");
    Engine engine = arguments.engine();
    int threads = arguments.threads(Runtime.getRuntime().availableProcessors());
    int maxStates = arguments.option("--max-states", Integer.MAX_VALUE, 1, Integer.MAX_VALUE);
    arguments.requireNoMore();
    NodeScenario scenario = new NodeScenario("The pods are bound to the node.");
    for (int pod = 1; pod <= pods; pod++) {
      scenario =
          scenario.pod(PodManifest.of("pod" + pod, PodSpec.of(Container.of("app", "example/app"))));
    }
    for (Disturbance kind : DISTURBANCES.subList(0, disturbances)) {
      scenario = scenario.allow(1, kind);
    }
    scenario = running ? scenario.fromRunningPods() : scenario;
    scenario = atomic ? DeepSurveys.coarse(scenario) : scenario;
    World world = scenario.build(Effort.DEFAULT);
    world.bounds().forEach(bound -> Figures.print("bound: %s", bound));
    Result result =
        new Search(world.model())
            .engine(engine)
            .threads(threads)
            .maxStates(maxStates)
            .onProgress(new SeveralPods()::report)
            .run();
    Figures.print(result);
    Figures.requireNotViolated(result);
  }

  private void report(Progress progress) {
    if (progress.work() >= reported + REPORT_EVERY) {
      reported += REPORT_EVERY;
      System.err.println(
          Figures.format(
              "%,d states at depth %d after %.0f s",
              progress.states(), progress.depth(), Figures.seconds(progress.elapsed())));
    }
  }
}

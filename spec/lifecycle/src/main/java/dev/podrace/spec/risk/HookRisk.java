package dev.podrace.spec.risk;

import dev.podrace.model.pod.Container;
import java.time.Duration;
import java.util.List;

/** Searches for a stop signal that comes when a preStop sleep has used up the grace period. */
record HookRisk(Workload workload, Findings findings) {
  /** The API's default, which the advice leaves for the stop itself. */
  private static final int USUAL_GRACE = 30;

  void search() {
    for (Container container : workload.longRunning()) {
      Duration sleep = PreStop.of(workload.written(container)).sleep();
      if (!sleep.isZero()) {
        search(container, sleep);
      }
    }
  }

  private void search(Container container, Duration sleep) {
    String name = container.name();
    boolean endless = sleep.equals(PreStop.FOR_EVER);
    OneNode.search(
            findings,
            Hazard.HOOK_OUTLASTS_GRACE,
            OneNode.stopping(workload, OneNode.alone(workload, container)),
            List.of(name),
            run -> {
              Sleeps timed = new Sleeps(run.node, workload, () -> true);
              run.alsoTell(step -> timed.tell(step, name));
              run.neverSignal(
                  container,
                  state ->
                      timed
                          .ended(state, name)
                          .map(hook -> hook.took().equals(hook.grace()))
                          .orElse(false));
            })
        .ifPresent(
            story ->
                findings.add(
                    Hazard.HOOK_OUTLASTS_GRACE,
                    "The preStop hook of container "
                        + name
                        + " sleeps "
                        + (endless ? "for ever" : PreStop.words(sleep))
                        + ", which leaves none of the "
                        + workload.graceSeconds()
                        + " s of grace for the stop.",
                    story,
                    List.of(
                        endless
                            ? "Give the sleep of container "
                                + name
                                + " an end, well within terminationGracePeriodSeconds."
                            : longerGrace(workload))));
  }

  /** Returns the advice that leaves every container the usual time after its sleep. */
  static String longerGrace(Workload workload) {
    long longest =
        workload.longRunning().stream()
            .map(each -> PreStop.of(workload.written(each)).sleep())
            .filter(sleep -> !sleep.equals(PreStop.FOR_EVER))
            .mapToLong(Duration::toSeconds)
            .max()
            .orElse(0);
    return "Set terminationGracePeriodSeconds: "
        + (longest + USUAL_GRACE)
        + ", since the sleep counts against it.";
  }
}

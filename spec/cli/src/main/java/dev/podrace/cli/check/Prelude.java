package dev.podrace.cli.check;

import dev.podrace.explorer.Counterexample;
import dev.podrace.explorer.Replay;
import dev.podrace.explorer.Step;
import dev.podrace.spec.world.World;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The start of a counterexample in which nothing has gone wrong or overlapped yet. */
final class Prelude {
  /** Fewer steps are as quickly read as their summary. */
  private static final int SHORTEST = 3;

  /** One run of a pass, so far. */
  private static final class Run {
    final int start;

    /** The start of the unfinished pass that changed something just before it, or its own. */
    int context;

    boolean hasLooked;
    boolean isOvertaken;

    Run(int start) {
      this.start = start;
      this.context = start;
    }
  }

  private Prelude() {}

  /**
   * Returns how many steps come before the first pass that is disturbed, that fails, that acts on
   * what has changed since it looked, or that ends the run.
   */
  static int lengthOf(Counterexample run, World world) {
    Replay replay = new Replay(world.model());
    List<Step> steps = run.steps();
    Map<String, Run> open = new HashMap<>();
    Run lastToChange = null;
    int end = run.loopStart().orElse(steps.size());
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      String actor = step.event().actor();
      int index = i;
      Run own = open.computeIfAbsent(actor, any -> new Run(index));
      boolean told = world.narrator().tell(step).isPresent();
      boolean onPort = told && world.narrator().partyOf(step.event()).isPresent();
      if (lastToChange != null && open.containsValue(lastToChange) && !own.hasLooked) {
        own.context = Math.min(own.start, lastToChange.start);
      }
      if ((told && step.writes() && own.isOvertaken)
          || step.fault() != null
          || replay.isDisturbance(actor)
          || i == steps.size() - 1) {
        end = Math.min(end, own.context);
      }
      if (onPort && step.writes()) {
        lastToChange = own;
        open.forEach(
            (other, paused) -> paused.isOvertaken |= paused.hasLooked && !other.equals(actor));
      }
      own.hasLooked |= onPort;
      if (replay.step(actor, step.fault()).isEmpty() || !replay.isInRun(actor)) {
        open.remove(actor);
      }
    }
    return steps.stream().limit(end).flatMap(step -> world.narrator().tell(step).stream()).count()
            < SHORTEST
        ? 0
        : end;
  }
}

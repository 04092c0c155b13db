package dev.podrace.cli.check;

import dev.podrace.cli.io.BadInput;
import dev.podrace.cli.io.Json;
import dev.podrace.explorer.Progress;
import dev.podrace.explorer.Verdict;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.spec.scenario.Order;
import dev.podrace.spec.scenario.UserPod;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Ever larger searches of one pod, as far as a limit of work allows. Work is counted, not timed, so
 * a pod comes equally far on every machine.
 */
record Ladder(List<Rung> rungs, long workLimit) {
  /** What one command may do. A unit takes a little over a microsecond on two slow cores. */
  static final long WORK = 32_000_000;

  static final String ORDER_LABEL = "calm|fixed|prompt|any";
  static final String ORDER_HELP =
      "The orders of steps to try for a pod, from the fewest to all (default: as many as fit in a minute).";

  /** One more disturbance costs at least this many times the work. */
  private static final int GROWTH = 10;

  /** One search. */
  record Rung(int budget, Order order) {
    String options() {
      return "--budget " + budget + " --order " + Json.name(order);
    }

    /** Tells how to repeat this search, and how to go further. */
    String advice() {
      String finer =
          EnumSet.range(order, Order.ANY).stream()
              .skip(1)
              .findFirst()
              .map(next -> ", or " + new Rung(budget, next).options())
              .orElse("");
      return "searched with "
          + options()
          + "; to go further, give "
          + new Rung(budget + 1, order).options()
          + finer;
    }
  }

  /** A search that has ended, and what came of it. */
  record Attempt<T>(Rung rung, Verdict verdict, Progress size, T result) {}

  /** Runs one search. {@code tooLarge} is null for one that has no limit of work. */
  @FunctionalInterface
  interface Searcher<T> {
    Attempt<T> search(Rung rung, @Nullable Predicate<Progress> tooLarge);
  }

  /**
   * Returns the ladder for a user's options. What they give is never lowered.
   *
   * @param countsStates whether they have limited the states, which is then the only limit
   */
  static Ladder of(
      @Nullable Integer budget, @Nullable String order, boolean countsStates, long workLimit) {
    List<Order> orders =
        order != null
            ? List.of(parse(order))
            : countsStates ? List.of(Order.ANY) : List.of(Order.values());
    List<Rung> rungs = new ArrayList<>();
    // Every order of steps with one disturbance is worth more than a few orders with two.
    for (Order each : orders) {
      int most = each == orders.get(orders.size() - 1) ? UserPod.BUDGET : 1;
      if (budget != null) {
        rungs.add(new Rung(budget, each));
      }
      for (int times = 0; budget == null && times <= most; times++) {
        rungs.add(new Rung(times, each));
      }
    }
    return new Ladder(rungs, countsStates ? Long.MAX_VALUE : workLimit);
  }

  private static Order parse(String order) {
    return Json.constant(Order.class, order)
        .orElseThrow(
            () ->
                new BadInput("--order must be one of " + ORDER_LABEL + ", but is '" + order + "'"));
  }

  /**
   * Returns the first search that finds a violation, or else the largest that finishes. Only the
   * first rung has no limit of work, and is returned even if it does not finish.
   */
  <T> Attempt<T> climb(PodSpec pod, Searcher<T> searcher) {
    Attempt<T> best = searcher.search(rungs.get(0), null);
    Attempt<T> last = best;
    long left = workLimit - work(last.size(), pod);
    for (Rung rung : rungs.subList(1, rungs.size())) {
      boolean hopeless =
          rung.budget() > last.rung().budget()
              && (last.verdict() == Verdict.INCOMPLETE || work(last.size(), pod) > left / GROWTH);
      if (best.verdict() == Verdict.VIOLATED || hopeless || left <= 0) {
        break;
      }
      // Below the budget that is reached, a search only shows whether the next one has a chance.
      boolean pilot = rung.budget() < best.rung().budget();
      long allowed = pilot ? left / GROWTH : left;
      last = searcher.search(rung, size -> work(size, pod) > allowed);
      left -= work(last.size(), pod);
      if (last.verdict() == Verdict.VIOLATED || (last.verdict() == Verdict.HOLDS && !pilot)) {
        best = last;
      }
    }
    return best;
  }

  /** Most of a large pod's cost is in the steps that are learnt, whose values grow with the pod. */
  static long work(Progress size, PodSpec pod) {
    int containers = pod.allContainers().size();
    return 4 * size.states() + size.transitions() + (24 + 2L * containers) * size.stepsLearnt();
  }
}

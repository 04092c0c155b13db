package dev.podrace.spec.scenario;

import dev.podrace.explorer.Progress;
import dev.podrace.explorer.Verdict;
import dev.podrace.model.pod.PodSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Ever larger searches of one pod, as far as a limit of work allows. Work is counted, not timed, so
 * a pod comes equally far on every machine.
 */
public record Ladder(List<Rung> rungs, long workLimit) {
  /**
   * What one command or test may do. A unit takes a little over a microsecond on two slow cores.
   */
  public static final long WORK = 32_000_000;

  /** One more disturbance costs at least this many times the work, and so does setting two free. */
  private static final int GROWTH = 10;

  /** One search. */
  public record Rung(int budget, Order order) {}

  /** A search that has ended, and what came of it. */
  public record Attempt<T>(Rung rung, Verdict verdict, Progress size, T result) {}

  /** Runs one search. {@code tooLarge} is null for one that has no limit of work. */
  @FunctionalInterface
  public interface Searcher<T> {
    /** Searches at this rung. */
    Attempt<T> search(Rung rung, @Nullable Predicate<Progress> tooLarge);
  }

  /**
   * Returns the ladder for a user's options. What they give is never lowered.
   *
   * @param countsStates whether they have limited the states, which is then the only limit
   */
  public static Ladder of(
      @Nullable Integer budget, @Nullable Order order, boolean countsStates, long workLimit) {
    List<Order> orders =
        order != null
            ? List.of(order)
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

  /** Returns the rungs of the last order alone, unless the first of them has disturbances. */
  public Ladder withoutEarlyOrders() {
    Order last = rungs.get(rungs.size() - 1).order();
    List<Rung> kept = rungs.stream().filter(rung -> rung.order() == last).toList();
    return kept.get(0).budget() == 0 ? new Ladder(kept, workLimit) : this;
  }

  /**
   * Returns the first search that finds a violation, or else the largest that finishes. Only the
   * first rung has no limit of work, and is returned even if it does not finish.
   */
  public <T> Attempt<T> climb(PodSpec pod, Searcher<T> searcher) {
    Attempt<T> best = searcher.search(rungs.get(0), null);
    Attempt<T> last = best;
    long left = workLimit - work(last.size(), pod);
    for (Rung rung : rungs.subList(1, rungs.size())) {
      boolean leaps =
          rung.budget() > last.rung().budget()
              || (rung.budget() > 1 && last.rung().order() == Order.CALM);
      boolean hopeless =
          leaps && (last.verdict() == Verdict.INCOMPLETE || work(last.size(), pod) > left / GROWTH);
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
    return size.work() + (24 + 2L * containers) * size.stepsLearnt();
  }
}

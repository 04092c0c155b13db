package dev.podrace.bench.explorer;

import dev.podrace.explorer.Model;
import dev.podrace.explorer.Register;
import dev.podrace.explorer.Search;
import dev.podrace.explorer.Shared;
import java.util.function.UnaryOperator;

/**
 * Gray and Lamport's two-phase commit, with an atomic actor for each action of bench/two-phase.pml.
 * With a quorum below the number of managers, the protocol is wrong.
 */
public final class TwoPhase {
  enum Phase {
    WORKING,
    PREPARED,
    COMMITTED,
    ABORTED
  }

  /** {@code voted} stands for the message "prepared", which is never taken back. */
  record Manager(Phase phase, boolean voted) {}

  /** {@code heard} has a bit for each manager whose vote has arrived. */
  record Coordinator(Phase decision, int heard) {}

  private static final Manager WORKING = new Manager(Phase.WORKING, false);

  private final Model model = new Model(0);
  private final Shared<Register<Coordinator>, Coordinator> coordinator =
      model.register("coordinator", new Coordinator(Phase.WORKING, 0));

  private TwoPhase(int managers, int quorum) {
    for (int i = 0; i < managers; i++) {
      addManager(i);
    }
    decide(
        "commit",
        now ->
            Integer.bitCount(now.heard()) >= quorum
                ? new Coordinator(Phase.COMMITTED, now.heard())
                : now);
    decide("abort", now -> new Coordinator(Phase.ABORTED, now.heard()));
  }

  /** Searches with no reduction, and prints the count of states last. */
  public static void main(String[] words) {
    Arguments arguments = new Arguments("two-phase [N] [--threads T] [--quorum Q]", words);
    int threads = arguments.threads(1);
    int quorum = arguments.option("--quorum", -1, 0, 15);
    int managers = arguments.number("N", 9, 1, 15);
    arguments.requireNoMore();
    Model model = new TwoPhase(managers, quorum < 0 ? managers : quorum).model;
    Figures.print(new Search(model).lazyReads(false).threads(threads).run());
  }

  private void addManager(int i) {
    Shared<Register<Manager>, Manager> shared = model.register("manager " + i, WORKING);
    Register<Manager> manager = shared.proxy();
    action("prepare " + i, () -> manager.compareAndSet(WORKING, new Manager(Phase.PREPARED, true)));
    action("refuse " + i, () -> manager.compareAndSet(WORKING, new Manager(Phase.ABORTED, false)));
    action(
        "obey " + i,
        () -> {
          Phase decision = coordinator.proxy().get().decision();
          if (decision != Phase.WORKING) {
            manager.set(new Manager(decision, manager.get().voted()));
          }
        });
    decide(
        "hear " + i,
        now ->
            manager.get().voted() ? new Coordinator(Phase.WORKING, now.heard() | (1 << i)) : now);
    // All agree with the coordinator, so no two managers disagree.
    model.always(
        "consistent",
        state ->
            state.get(shared).phase()
                != (state.get(coordinator).decision() == Phase.COMMITTED
                    ? Phase.ABORTED
                    : Phase.COMMITTED));
  }

  private void decide(String name, UnaryOperator<Coordinator> whileUndecided) {
    action(
        name,
        () -> {
          Coordinator now = coordinator.proxy().get();
          if (now.decision() == Phase.WORKING) {
            coordinator.proxy().set(whileUndecided.apply(now));
          }
        });
  }

  private void action(String name, Runnable action) {
    model.actor(name, action).periodic().atomic();
  }
}

package dev.podrace.bench.explorer;

import dev.podrace.explorer.Engine;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.Register;
import dev.podrace.explorer.Search;
import dev.podrace.explorer.Shared;
import java.util.ArrayList;
import java.util.List;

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

  /** With more, the count of states would not fit a long. */
  private static final int MAX_MANAGERS = 24;

  private static final Manager WORKING = new Manager(Phase.WORKING, false);

  private final Model model = new Model(0);
  private final Shared<Register<Phase>, Phase> decision = model.register("decision", Phase.WORKING);

  /** For each manager, whether its vote has arrived. */
  private final List<Register<Boolean>> heard = new ArrayList<>();

  private TwoPhase(int managers, int quorum) {
    for (int i = 0; i < managers; i++) {
      addManager(i);
    }
    whileUndecided(
        "commit",
        () -> {
          int tolerated = managers - quorum;
          if (heard.stream().filter(vote -> !vote.get()).skip(tolerated).findAny().isEmpty()) {
            decision.proxy().set(Phase.COMMITTED);
          }
        });
    whileUndecided("abort", () -> decision.proxy().set(Phase.ABORTED));
  }

  /** Searches with no reduction, and prints the count of states last. */
  public static void main(String[] words) {
    Arguments arguments =
        new Arguments("two-phase [N] [--threads T] [--quorum Q] [--engine E]", words);
    int threads = arguments.threads(1);
    Engine engine = arguments.engine();
    int quorum = arguments.option("--quorum", -1, 0, MAX_MANAGERS);
    int managers = arguments.number("N", 9, 1, MAX_MANAGERS);
    arguments.requireNoMore();
    Model model = new TwoPhase(managers, quorum < 0 ? managers : Math.min(quorum, managers)).model;
    Figures.print(new Search(model).engine(engine).lazyReads(false).threads(threads).run());
  }

  private void addManager(int i) {
    Shared<Register<Manager>, Manager> shared = model.register("manager " + i, WORKING);
    Register<Manager> manager = shared.proxy();
    action("prepare " + i, () -> manager.compareAndSet(WORKING, new Manager(Phase.PREPARED, true)));
    action("refuse " + i, () -> manager.compareAndSet(WORKING, new Manager(Phase.ABORTED, false)));
    action(
        "obey " + i,
        () -> {
          Phase decided = decision.proxy().get();
          if (decided != Phase.WORKING) {
            manager.set(new Manager(decided, manager.get().voted()));
          }
        });
    Register<Boolean> vote = model.register("heard " + i, false).proxy();
    heard.add(vote);
    whileUndecided("hear " + i, () -> vote.set(manager.get().voted()));
    // All agree with the coordinator, so no two managers disagree.
    model.always(
        "consistent",
        state ->
            state.get(shared).phase()
                != (state.get(decision) == Phase.COMMITTED ? Phase.ABORTED : Phase.COMMITTED));
  }

  private void whileUndecided(String name, Runnable action) {
    action(
        name,
        () -> {
          if (decision.proxy().get() == Phase.WORKING) {
            action.run();
          }
        });
  }

  private void action(String name, Runnable action) {
    model.actor(name, action).periodic().atomic();
  }
}

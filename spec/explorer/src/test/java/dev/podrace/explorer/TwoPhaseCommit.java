package dev.podrace.explorer;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Gray and Lamport's two-phase commit, with an atomic actor for each of its actions. */
final class TwoPhaseCommit {
  enum Phase {
    WORKING,
    PREPARED,
    COMMITTED,
    ABORTED
  }

  /** {@code voted} stands for the message "prepared", which is never taken back. */
  record Manager(Phase phase, boolean voted) {}

  /** {@code heard} has a bit for each manager whose vote has arrived. */
  record Coordinator(Phase decision, int heard) {
    boolean isUndecided() {
      return decision == Phase.WORKING;
    }
  }

  private final Model model = new Model(0);
  private final List<Shared<Register<Manager>, Manager>> managers = new ArrayList<>();
  private final Shared<Register<Coordinator>, Coordinator> coordinator =
      model.register("coordinator", new Coordinator(Phase.WORKING, 0));

  private TwoPhaseCommit() {}

  /** The protocol is right only if the coordinator waits for every manager's vote. */
  static Model model(int managers, int votesToCommit) {
    return new TwoPhaseCommit().build(managers, votesToCommit);
  }

  private Model build(int count, int votesToCommit) {
    for (int i = 0; i < count; i++) {
      addManager(i);
    }
    decide(
        "commit",
        now ->
            Integer.bitCount(now.heard()) >= votesToCommit
                ? new Coordinator(Phase.COMMITTED, now.heard())
                : now);
    decide("abort", now -> new Coordinator(Phase.ABORTED, now.heard()));
    model.always(
        "consistent",
        state -> count(state, Phase.COMMITTED) == 0 || count(state, Phase.ABORTED) == 0);
    model.mustReach("all commit", state -> count(state, Phase.COMMITTED) == count);
    model.mustReach("all abort", state -> count(state, Phase.ABORTED) == count);
    return model;
  }

  private void addManager(int i) {
    managers.add(model.register("manager " + i, new Manager(Phase.WORKING, false)));
    Register<Manager> manager = managers.get(i).proxy();
    Manager working = new Manager(Phase.WORKING, false);
    action("prepare " + i, () -> manager.compareAndSet(working, new Manager(Phase.PREPARED, true)));
    action("refuse " + i, () -> manager.compareAndSet(working, new Manager(Phase.ABORTED, false)));
    action(
        "obey " + i,
        () -> {
          Coordinator now = coordinator.proxy().get();
          if (!now.isUndecided()) {
            manager.set(new Manager(now.decision(), manager.get().voted()));
          }
        });
    decide(
        "hear " + i,
        now ->
            manager.get().voted() ? new Coordinator(Phase.WORKING, now.heard() | (1 << i)) : now);
  }

  private void decide(String name, UnaryOperator<Coordinator> whileUndecided) {
    action(
        name,
        () -> {
          Coordinator now = coordinator.proxy().get();
          if (now.isUndecided()) {
            coordinator.proxy().set(whileUndecided.apply(now));
          }
        });
  }

  private void action(String name, Runnable action) {
    model.actor(name, action).periodic().atomic();
  }

  private long count(State state, Phase phase) {
    return managers.stream().filter(manager -> state.get(manager).phase() == phase).count();
  }
}

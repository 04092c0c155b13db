package dev.podrace.explorer.internal.replay;

import dev.podrace.explorer.internal.state.Numbering;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An action with all that is known of it, whichever actor takes it. */
final class Operation {
  /** In place of an effect's number: the caller must wait. */
  static final int WAITS = -1;

  private record Outcome(@Nullable Reply reply, List<View.Write<?>> writes, List<Agent> woken) {}

  final Action action;
  final Failure[] faults;
  final Watcher[] monitors;

  /**
   * The number of its effect in each state. Only an operation of an object depends on the state.
   */
  final Memo effectIn;

  private final Interpreter interpreter;
  private final Numbering<Effect> effects = new Numbering<>();

  Operation(Program program, Action action) {
    this.interpreter = program.interpreter;
    this.action = action;
    this.faults =
        program.faults.stream()
            .filter(fault -> action instanceof Action.Invoke && fault.calls.test(action.call()))
            .toArray(Failure[]::new);
    this.monitors =
        program.monitors.stream()
            .filter(monitor -> monitor.watched().test(action.call()))
            .toArray(Watcher[]::new);
    this.effectIn =
        action instanceof Action.Invoke invoke
            ? new Memo(program, "'" + invoke.object() + "'", state -> learn(invoke, state))
            : new Memo(program, "", state -> effects.numberOf(Effect.NONE));
  }

  /** Needs the interpreter's lock. */
  Effect effect(int number) {
    return effects.get(number);
  }

  /** Runs the real implementation, twice. */
  private int learn(Action.Invoke invoke, View state) {
    interpreter.stepsLearnt++;
    Outcome outcome = run(invoke, state);
    Reply reply = outcome.reply();
    int number = WAITS;
    if (reply != null) {
      List<Effect.Change> changes = new ArrayList<>();
      outcome.writes().forEach(write -> changes.add(write.change()));
      number =
          effects.numberOf(
              new Effect(
                  interpreter.known(reply, invoke.call()), List.copyOf(changes), outcome.woken()));
    }
    if (!outcome.equals(run(invoke, state.fork()))) {
      throw state.program.unfit(
          "'"
              + invoke.object()
              + "' is not deterministic: "
              + invoke.call()
              + " gave two results in one state");
    }
    return number;
  }

  private Outcome run(Action.Invoke invoke, View state) {
    List<Agent> woken = new ArrayList<>();
    Reply reply = interpreter.asOperation(woken, () -> invoke.body().run(state));
    List<View.Write<?>> writes = state.close();
    return reply == null
        ? new Outcome(null, List.of(), List.of())
        : new Outcome(reply, writes, List.copyOf(woken));
  }
}

package dev.podrace.explorer.internal.replay;

import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where the model's own code runs. To learn a pass's next call, it runs the stage from the top,
 * feeds it the replies that it has had, and stops it at the first new call.
 *
 * <p>All of the model's code runs under this object's monitor, so none of it need be thread-safe.
 */
public final class Interpreter {
  /** One call that a stage has made, and its reply. */
  record Exchange(Action action, Reply reply) {}

  /** A stage is stopped at an {@code action}, hands on to a {@code nextStage}, or ends the pass. */
  record Outcome(@Nullable Action action, @Nullable Object nextStage) {}

  /** Unwinds a pass. It is an {@code Error} so that ordinary handlers let it through. */
  private static final class Suspended extends Error {
    private static final long serialVersionUID = 1L;

    Suspended() {
      super(null, null, false, false);
    }
  }

  /** A pass that has been stopped this often at one place will not let itself be stopped. */
  private static final int MAX_SUSPENSIONS = 10_000;

  /** How many steps have been worked out from the model's code. */
  public long stepsLearnt;

  final Terms terms;

  private final Program program;
  private final Values values = new Values();
  private final Map<Reply, Reply> replies = new HashMap<>();
  private final Map<Action, Operation> operations = new HashMap<>();

  private @Nullable Iterator<Exchange> past;
  private @Nullable Action latched;
  private @Nullable String divergence;
  private String running = "";
  private int suspensions;
  private volatile @Nullable String stuck;

  /** The actors that the running operation has woken, if one runs. */
  private @Nullable List<Agent> wokenByOperation;

  Interpreter(Program program, Terms terms) {
    this.terms = terms;
    this.program = program;
  }

  Outcome run(String actor, Supplier<@Nullable Object> stage, List<Exchange> history) {
    requireNotStuck();
    Iterator<Exchange> remaining = history.iterator();
    running = actor;
    suspensions = 0;
    past = remaining;
    latched = null;
    divergence = null;
    Outcome outcome;
    try {
      outcome = new Outcome(null, stage.get());
    } catch (Throwable thrown) {
      rethrowIfFatal(thrown);
      outcome = new Outcome(new Action.Crash(terms.crash(actor, Reply.describe(thrown))), null);
    } finally {
      past = null;
    }
    if (divergence == null && remaining.hasNext()) {
      divergence = "it stopped where it had gone on to call " + remaining.next().action().call();
    }
    if (divergence != null) {
      throw notDeterministic(actor, divergence);
    }
    return latched == null ? outcome : new Outcome(latched, null);
  }

  /** Gives the pass the reply that it had before, or suspends it at a new call. */
  public Reply perform(Action action) {
    if (past == null || !Thread.holdsLock(this)) {
      throw program.unfit(
          action.call() + " was called outside a pass, or on a thread that the pass started");
    }
    // Latched, so that a finally or catch block cannot make another call while unwinding.
    if (latched == null && divergence == null) {
      if (!past.hasNext()) {
        latched = action;
      } else {
        Exchange exchange = past.next();
        if (exchange.action().equals(action)) {
          return exchange.reply();
        }
        requireImmutable(action.call(), () -> "the call " + action.call());
        divergence = "it called " + action.call() + " in place of " + exchange.action().call();
      }
    }
    if (++suspensions > MAX_SUSPENSIONS && Thread.currentThread() instanceof Watchdog.Expendable) {
      giveUpThread(action.call());
    }
    throw new Suspended();
  }

  void requireNotStuck() {
    String reason = stuck;
    if (reason != null) {
      throw program.unfit(reason);
    }
  }

  /** Waits for good, without the lock, and leaves the error to the {@link Watchdog}. */
  private synchronized void giveUpThread(Object call) {
    stuck =
        "actor '"
            + running
            + "' catches the Error that stops it at "
            + call
            + ", and tries again for ever: catch Exception, not Throwable or Error";
    while (true) {
      try {
        wait();
      } catch (InterruptedException e) {
        // There is nowhere to return to.
      }
    }
  }

  /** In an operation a wake-up is part of that step, and in a pass it is a step of its own. */
  public void wake(Action.Wake action) {
    if (wokenByOperation == null) {
      perform(action);
    } else if (!wokenByOperation.contains(action.actor())) {
      wokenByOperation.add(action.actor());
    }
  }

  @Nullable Reply asOperation(List<Agent> woken, Supplier<@Nullable Reply> operation) {
    wokenByOperation = woken;
    try {
      return operation.get();
    } finally {
      wokenByOperation = null;
    }
  }

  /** Runs code that may make no call and wake nobody, whatever asked for it. */
  <T> T outsidePass(Supplier<T> code) {
    Iterator<Exchange> pass = past;
    List<Agent> operation = wokenByOperation;
    past = null;
    wokenByOperation = null;
    try {
      return code.get();
    } finally {
      past = pass;
      wokenByOperation = operation;
    }
  }

  /** Returns the one instance of equal replies, which has been inspected. */
  Reply known(Reply reply, Object call) {
    return replies.computeIfAbsent(
        reply,
        fresh -> {
          requireImmutable(fresh.value, () -> "the reply to " + call);
          return fresh;
        });
  }

  public void requireImmutable(@Nullable Object value, Supplier<String> what) {
    values.inspect(value, defect -> program.unfit(what.get() + defect));
  }

  Operation operationOf(Action action) {
    return operations.computeIfAbsent(action, fresh -> new Operation(program, fresh));
  }

  RuntimeException notDeterministic(String actor, String how) {
    return program.unfit(
        "actor '" + actor + "' is not deterministic: given the same replies, " + how);
  }

  /** Reports an exception from code of the model that must not throw. */
  RuntimeException blame(String culprit, RuntimeException thrown) {
    return terms.isUnfit(thrown)
        ? thrown
        : terms.unfit(culprit + " threw " + Reply.describe(thrown), thrown);
  }

  /** Lets through what says nothing about the system under test. */
  public void rethrowIfFatal(Throwable thrown) {
    if (thrown instanceof RuntimeException unfit && terms.isUnfit(unfit)) {
      throw unfit;
    }
    if (thrown instanceof OutOfMemoryError full) {
      throw full;
    }
  }
}

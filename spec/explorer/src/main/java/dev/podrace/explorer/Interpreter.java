package dev.podrace.explorer;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where the model's own code runs. To learn a pass's next call, it runs the stage from the top,
 * feeds it the replies that it has had, and stops it at the first new call.
 *
 * <p>All of the model's code runs under this object's monitor, so none of it need be thread-safe.
 */
final class Interpreter {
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
  long stepsLearnt;

  private final Model model;
  private final Map<Action, Operation> operations = new HashMap<>();

  private @Nullable Iterator<Exchange> past;
  private @Nullable Action latched;
  private @Nullable String divergence;
  private String running = "";
  private int suspensions;
  private volatile @Nullable String stuck;
  private boolean inOperation;
  private final Set<Actor> wokenByOperation = new HashSet<>();

  Interpreter(Model model) {
    this.model = model;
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
      Call call = new Call(actor, "throw", List.of(Reply.describe(thrown)));
      outcome = new Outcome(new Action.Crash(call), null);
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
  Reply perform(Action action) {
    if (past == null || !Thread.holdsLock(this)) {
      throw new ModelException(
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
        Values.requireImmutable(action.call(), () -> "the call " + action.call());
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
      throw new ModelException(reason);
    }
  }

  /** Waits for good, without the lock, and leaves the error to the {@link Watchdog}. */
  private synchronized void giveUpThread(Call call) {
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

  void wake(Actor actor) {
    if (inOperation) {
      wokenByOperation.add(actor);
    } else {
      perform(new Action.Wake(new Call(actor.name(), "wake", List.of()), actor));
    }
  }

  void beginOperation() {
    inOperation = true;
    wokenByOperation.clear();
  }

  /** Returns the actors that the operation woke. */
  Set<Actor> endOperation() {
    inOperation = false;
    return Set.copyOf(wokenByOperation);
  }

  Operation operationOf(Action action) {
    return operations.computeIfAbsent(action, fresh -> new Operation(model, fresh));
  }

  static ModelException notDeterministic(String actor, String how) {
    return new ModelException(
        "actor '" + actor + "' is not deterministic: given the same replies, " + how);
  }

  /** Lets through what says nothing about the system under test. */
  static void rethrowIfFatal(Throwable thrown) {
    if (thrown instanceof ModelException unfit) {
      throw unfit;
    }
    if (thrown instanceof OutOfMemoryError full) {
      throw full;
    }
  }
}

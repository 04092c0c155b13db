package dev.podrace.junit;

import static java.util.Objects.requireNonNull;

import dev.podrace.junit.Code.Value;
import dev.podrace.junit.internal.guard.CarriedStates;
import dev.podrace.junit.internal.guard.Guard;
import dev.podrace.junit.internal.guard.NoVerdict;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatus;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs a user's watcher under guard, for each state and update of one search. */
final class CodeRuns<S extends @Nullable Object> {
  /** So many changes of state are repeated a millisecond later, if the code reads a clock. */
  private static final int DELAYED_REPEATS = 200;

  private static final String KEEPS_CLOCK =
      "the code keeps a reading of the clock in its state, and no time passes between two updates here. Keep one of the pod's own times instead";

  private record Call<S extends @Nullable Object>(Optional<Value<S>> state, Truth update) {}

  private final Code<S> code;
  private final Guard guard;
  private final boolean mayReadClock;
  private final CarriedStates states;
  private final Predicate<Truth> showsNoTimeOfToday;
  private final Map<Call<S>, Value<S>> results = new HashMap<>();
  private int delayedRepeats;

  CodeRuns(Code<S> code, Guard guard, Predicate<Truth> showsNoTimeOfToday) {
    this.showsNoTimeOfToday = showsNoTimeOfToday;
    this.states = guard.newCarriedStates();
    code.initial().ifPresent(first -> states.requireFaithfulEquals(requireNonNull(first.value())));
    this.code = code;
    this.guard = guard;
    this.mayReadClock = guard.mayReadClock();
  }

  Value<S> run(Optional<Value<S>> last, Truth update) {
    return results.computeIfAbsent(new Call<>(code.carried(last), update), this::learn);
  }

  private Value<S> learn(Call<S> call) {
    Value<S> result = apply(call, call.update().pod());
    if (results.isEmpty()) {
      introduce(call);
    }
    if (call.state().isPresent()) {
      Object state = requireNonNull(result.value());
      states.requireFaithfulEquals(state);
      // A reading in seconds or days is the same in a repeat, but cannot have come from an old pod.
      if (mayReadClock
          && showsNoTimeOfToday.test(call.update())
          && states.holdsTimeOfToday(state)) {
        throw new NoVerdict(KEEPS_CLOCK);
      }
    }
    // An age that is only handed to the rule may grow from one run to the next.
    if ((mayReadClock && call.state().isEmpty())
        || (result.value() != null && !Code.comparesByValue(result.value()))) {
      return result;
    }
    // It may also pass a threshold between two runs, but then the third agrees with the second.
    for (int repeats = mayReadClock ? 2 : 1; repeats > 0; repeats--) {
      if (mayReadClock
          && !call.state().equals(Optional.of(result))
          && delayedRepeats++ < DELAYED_REPEATS) {
        awaitNextMillisecond();
      }
      Value<S> again = apply(call, call.update().pod());
      if (again.equals(result)) {
        return result;
      }
      result = again;
    }
    throw new NoVerdict(
        mayReadClock
            ? KEEPS_CLOCK
            : "the code gave two answers for one update, so it draws by chance or keeps a state of its own. Hand that to watch(initial, onUpdate) instead");
  }

  private static void awaitNextMillisecond() {
    for (long now = System.currentTimeMillis(); now == System.currentTimeMillis(); ) {
      Thread.onSpinWait();
    }
  }

  private Value<S> apply(Call<S> call, Pod pod) {
    return new Value<>(
        guard.run(() -> code.step().apply(call.state(), pod, call.update().isGone())));
  }

  /** Lets the guard see on the stack which of several like lambdas the code is. */
  @SuppressWarnings("serial") // It is never serialized.
  private void introduce(Call<S> call) {
    Pod pod = call.update().pod();
    try {
      apply(
          call,
          new Pod(
              pod.getApiVersion(),
              pod.getKind(),
              pod.getMetadata(),
              pod.getSpec(),
              pod.getStatus()) {
            @Override
            public ObjectMeta getMetadata() {
              guard.noteCallers();
              return super.getMetadata();
            }

            @Override
            public PodStatus getStatus() {
              guard.noteCallers();
              return super.getStatus();
            }
          });
    } catch (RuntimeException e) {
      // It took the real pod, so it minds only this one's class.
    }
  }
}

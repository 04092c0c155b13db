package dev.podrace.stress.lincheck;

import java.util.Locale;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/**
 * A subject with the shipped decisions and broken synchronization. Each call is made on a private
 * copy, whose state is then stored back. That is right on one thread, so only a race can expose it.
 */
public final class Twin<C, S> implements Subject<C> {
  /** How the state is stored back. */
  public enum Flaw {
    DROPPED_LOCK("storeWithoutLock"),
    CHECK_THEN_ACT("checkThenStore"),
    CAS_WITHOUT_RETRY("compareAndSetOnce");

    /** The method that Lincheck's trace of the violation must pass through. */
    public final String culprit;

    Flaw(String culprit) {
      this.culprit = culprit;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  private record Trial<S>(Object result, S next) {}

  private final Flaw flaw;
  private final Function<S, C> restore;
  private final Function<C, S> snapshot;
  private final AtomicReference<S> state;

  /** Takes the ways from a state to the shipped code, and back. */
  public Twin(Flaw flaw, Function<S, C> restore, Function<C, S> snapshot, S initial) {
    this.flaw = flaw;
    this.restore = restore;
    this.snapshot = snapshot;
    this.state = new AtomicReference<>(initial);
  }

  @Override
  public Object take(Call<C> call) {
    while (true) {
      S seen = state.get();
      Trial<S> trial = tryOnCopy(seen, call);
      if (trial.next() == seen || store(seen, trial.next())) {
        return trial.result();
      }
    }
  }

  private Trial<S> tryOnCopy(S seen, Call<C> call) {
    C copy = restore.apply(seen);
    Object result = call.action().apply(copy);
    S next = snapshot.apply(copy);
    return new Trial<>(result, next.equals(seen) ? seen : next);
  }

  /** Says whether the caller takes the write for done. */
  private boolean store(S seen, S next) {
    return switch (flaw) {
      case DROPPED_LOCK -> storeWithoutLock(next);
      case CHECK_THEN_ACT -> checkThenStore(seen, next);
      case CAS_WITHOUT_RETRY -> compareAndSetOnce(seen, next);
    };
  }

  private boolean storeWithoutLock(S next) {
    state.set(next);
    return true;
  }

  private boolean checkThenStore(S seen, S next) {
    if (state.get() != seen) {
      return false;
    }
    state.set(next);
    return true;
  }

  private boolean compareAndSetOnce(S seen, S next) {
    state.compareAndSet(seen, next);
    return true;
  }
}

package dev.podrace.bench.component;

import static java.util.Objects.requireNonNull;

import dev.podrace.model.component.Concurrency;
import java.io.IOException;
import java.util.Map;

/** Both implementations of a component, measured one straight after the other. */
record Comparison(Subject subject, Map<Load, Figures> locking, Map<Load, Figures> lockFree) {
  static Comparison measure(Subject subject, int millis, boolean alone)
      throws IOException, InterruptedException {
    return new Comparison(
        subject,
        new Fork(subject, Concurrency.LOCKING, millis, alone).run(),
        new Fork(subject, Concurrency.LOCK_FREE, millis, alone).run());
  }

  Figures locking(Load load) {
    return requireNonNull(locking.get(load));
  }

  Figures lockFree(Load load) {
    return requireNonNull(lockFree.get(load));
  }

  /** Returns the lock-free p99 as a multiple of the lock-based one. */
  double tailRatio(Load load) {
    return lockFree(load).p99Nanos() / locking(load).p99Nanos();
  }

  /** Returns the lock-free throughput as a multiple of the lock-based one. */
  double ratio(Load load) {
    return lockFree(load).opsPerMicro() / locking(load).opsPerMicro();
  }
}

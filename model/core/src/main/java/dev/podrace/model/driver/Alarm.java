package dev.podrace.model.driver;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One wake-up at a deadline. It is compared by identity. */
final class Alarm {

  final Duration deadline;

  /** Takes it off the clock. It is null until the alarm is set or cancelled. */
  private final AtomicReference<@Nullable Runnable> removal = new AtomicReference<>();

  Alarm(Duration deadline) {
    this.deadline = deadline;
  }

  /** Any number of threads may do this. One entry stays on the clock, or none after a cancel. */
  void set(Alarms clock, Runnable ring) {
    if (removal.get() == null) {
      Runnable mine = clock.schedule(deadline.minus(clock.now()), ring);
      if (!removal.compareAndSet(null, mine)) {
        mine.run();
      }
    }
  }

  void cancel() {
    if (!removal.compareAndSet(null, () -> {})) {
      requireNonNull(removal.get()).run();
    }
  }
}

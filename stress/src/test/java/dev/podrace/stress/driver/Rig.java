package dev.podrace.stress.driver;

import dev.podrace.model.driver.Alarms;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Two passes under a scheduler, with its executor and its clock. Lincheck's threads stand in for
 * theirs, and it takes each use of the rig's own state as one step.
 */
final class Rig implements Promises, Executor, Alarms {
  /** Reads its news, and notes whether it had company. All collide in any hash table. */
  record Pass(int number) implements Stage<Rig> {
    @Override
    public Stage<Rig> run(Rig rig) {
      Log log = rig.step(() -> rig.logs.get(number).begin());
      rig.step(() -> log.running = false);
      return Stage.done();
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Pass that && number == that.number;
    }

    @Override
    public int hashCode() {
      return 0;
    }
  }

  private static final class Log {
    int news;
    int seen;
    int runs;
    boolean running;
    boolean overlapped;

    Log begin() {
      overlapped |= running;
      running = true;
      seen = news;
      runs++;
      return this;
    }
  }

  private record Entry(Duration delay, Runnable ring) {}

  static final Pass FIRST = new Pass(0);

  private final List<Log> logs = List.of(new Log(), new Log());
  private final Deque<Runnable> tasks = new ArrayDeque<>();
  private final List<Entry> clock = new ArrayList<>();
  private final Wakeups<Rig> scheduler;
  private boolean cancelled;

  /** Takes what makes a scheduler on a rig's executor and clock. */
  Rig(Function<Rig, Wakeups<Rig>> scheduler) {
    this.scheduler = scheduler.apply(this);
  }

  /** Lincheck is told to take methods of this name as atomic. */
  private synchronized <T> T step(Supplier<T> action) {
    return action.get();
  }

  @Override
  public void execute(Runnable task) {
    step(() -> tasks.add(task));
  }

  @Override
  public Duration now() {
    return Duration.ZERO;
  }

  @Override
  public Runnable schedule(Duration delay, Runnable action) {
    Entry entry = step(() -> add(new Entry(delay, action)));
    return () -> step(() -> clock.remove(entry));
  }

  @Override
  public void wake(int pass) {
    step(() -> logs.get(pass).news++);
    scheduler.wake(new Pass(pass));
  }

  @Override
  public void wakeWithin(int seconds) {
    step(() -> logs.get(0).news++);
    scheduler.wakeWithin(Duration.ofSeconds(seconds), FIRST);
  }

  @Override
  public void arm() {
    step(() -> logs.get(0).news++);
    scheduler.armTimer(Duration.ofSeconds(1), FIRST);
  }

  @Override
  public void cancel() {
    scheduler.cancelTimer(FIRST);
    step(() -> cancelled = true);
  }

  @Override
  public void work() {
    Runnable task = step(() -> tasks.poll());
    if (task != null) {
      task.run();
    }
  }

  @Override
  public void workAtOnce() {
    step(this::drain);
  }

  @Override
  public void duplicate() {
    step(() -> tasks.addAll(List.copyOf(tasks)));
  }

  @Override
  public void ring() {
    Entry entry = step(() -> clock.isEmpty() ? null : clock.remove(0));
    if (entry != null) {
      entry.ring().run();
    }
  }

  @Override
  public String served() {
    return step(() -> drain() && logs.get(0).runs > 0 ? KEPT : LOST);
  }

  @Override
  public String isPrompt() {
    return step(() -> !clock.isEmpty() && clock.get(0).delay().toSeconds() <= 1 ? KEPT : LATE);
  }

  @Override
  public String disarm() {
    cancel();
    return step(() -> clock.isEmpty() ? KEPT : LEAK);
  }

  @Override
  public String settle() {
    while (drain() && !clock.isEmpty()) {
      ring();
    }
    for (Log log : logs) {
      if (log.overlapped) {
        return OVERLAP;
      } else if (log.runs > log.news) {
        return SURPLUS;
      } else if (log.seen != log.news && !cancelled) {
        return LOST;
      }
    }
    return KEPT;
  }

  private Entry add(Entry entry) {
    clock.add(entry);
    clock.sort(Comparator.comparing(Entry::delay));
    return entry;
  }

  private boolean drain() {
    while (!tasks.isEmpty()) {
      work();
    }
    return true;
  }
}

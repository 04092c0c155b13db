package dev.podrace.model.driver;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs passes on an executor with the meaning that {@link Wakeups} gives, and the explorer assumes.
 * All book-keeping is under this object's monitor; passes run outside it.
 */
public final class PassScheduler<P> implements Wakeups<P> {
  private static final System.Logger LOG = System.getLogger(PassScheduler.class.getName());
  private static final Duration AFTER_CRASH = Duration.ofSeconds(1);

  /** The API allows grace periods that would overflow a deadline. */
  private static final Duration NEVER = Duration.ofDays(100_000);

  private enum Activity {
    QUEUED,
    RUNNING,
    RUNNING_AND_WOKEN
  }

  /** Compared by identity, so that an alarm that rings after its cancellation is recognised. */
  private static final class Alarm {
    final Duration deadline;
    Runnable cancel = () -> {};

    Alarm(Duration deadline) {
      this.deadline = deadline;
    }
  }

  private final Function<Stage<P>, Executor> executors;
  private final Alarms alarms;
  private final Map<Stage<P>, Activity> active = new HashMap<>();
  private final Map<Stage<P>, Alarm> delayed = new HashMap<>();
  private final Map<Stage<P>, Alarm> timers = new HashMap<>();
  private final Map<Stage<P>, Duration> periods = new HashMap<>();

  /** Null before the start and after the stop. */
  private volatile @Nullable P parts;

  private BiFunction<Stage<P>, P, Stage<P>> runner = Stage::run;

  /** Creates a scheduler that drops all wake-ups until it is started. */
  public PassScheduler(Function<Stage<P>, Executor> executors, Alarms alarms) {
    this.executors = executors;
    this.alarms = alarms;
  }

  /** Comes before the start, which publishes it. */
  void runStagesWith(BiFunction<Stage<P>, P, Stage<P>> how) {
    runner = how;
  }

  /** Runs each periodic pass now, and again its period after each run. */
  public synchronized void start(P handed, Map<Stage<P>, Duration> periodic) {
    parts = handed;
    periods.putAll(periodic);
    periodic.keySet().forEach(this::wake);
  }

  /** Starts no further pass or stage. */
  public synchronized void stop() {
    parts = null;
  }

  @Override
  public synchronized void wake(Stage<P> pass) {
    if (parts == null) {
      return;
    }
    Activity activity = active.get(pass);
    if (activity == null) {
      active.put(pass, Activity.QUEUED);
      executors.apply(pass).execute(() -> run(pass));
    } else if (activity == Activity.RUNNING) {
      active.put(pass, Activity.RUNNING_AND_WOKEN);
    }
  }

  @Override
  public synchronized void wakeWithin(Duration delay, Stage<P> pass) {
    Alarm pending = delayed.get(pass);
    if (pending == null || deadlineAfter(delay).compareTo(pending.deadline) < 0) {
      set(delayed, pass, delay);
    }
  }

  @Override
  public synchronized void armTimer(Duration duration, Stage<P> pass) {
    set(timers, pass, duration);
  }

  @Override
  public synchronized void cancelTimer(Stage<P> pass) {
    cancel(timers, pass);
  }

  private void run(Stage<P> pass) {
    begin(pass);
    try {
      Stage<P> stage = pass;
      for (P handed = parts; handed != null && !(stage instanceof Stage.Done); handed = parts) {
        stage = runner.apply(stage, handed);
      }
    } catch (Throwable e) {
      LOG.log(System.Logger.Level.ERROR, () -> pass + " threw, and will run again", e);
      wakeWithin(AFTER_CRASH, pass);
    } finally {
      end(pass);
    }
  }

  private synchronized void begin(Stage<P> pass) {
    active.put(pass, Activity.RUNNING);
    cancel(delayed, pass);
  }

  private synchronized void end(Stage<P> pass) {
    Duration period = periods.get(pass);
    if (active.remove(pass) == Activity.RUNNING_AND_WOKEN) {
      wake(pass);
    } else if (period != null) {
      wakeWithin(period, pass);
    }
  }

  private void set(Map<Stage<P>, Alarm> table, Stage<P> pass, Duration delay) {
    cancel(table, pass);
    if (parts != null) {
      Alarm alarm = new Alarm(deadlineAfter(delay));
      table.put(pass, alarm);
      alarm.cancel = alarms.schedule(delay, () -> ring(table, pass, alarm));
    }
  }

  private Duration deadlineAfter(Duration delay) {
    return alarms.now().plus(delay.compareTo(NEVER) < 0 ? delay : NEVER);
  }

  private synchronized void ring(Map<Stage<P>, Alarm> table, Stage<P> pass, Alarm alarm) {
    if (table.remove(pass, alarm)) {
      wake(pass);
    }
  }

  private void cancel(Map<Stage<P>, Alarm> table, Stage<P> pass) {
    Alarm alarm = table.remove(pass);
    if (alarm != null) {
      alarm.cancel.run();
    }
  }
}

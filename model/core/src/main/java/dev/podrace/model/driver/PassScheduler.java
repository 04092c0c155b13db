package dev.podrace.model.driver;

import dev.podrace.model.component.Concurrency;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Runs passes on an executor with the meaning that {@link Wakeups} gives, and the explorer assumes.
 *
 * <p>Each request is one atomic update of the pass's {@link Mailbox}. The executor and the clock
 * are told afterwards, under no lock. A thread may stall in between, so whoever relies on a ticket
 * or an alarm that has not been handed over hands it over too. A surplus task or ring does nothing.
 */
public final class PassScheduler<P> implements Wakeups<P> {
  private static final System.Logger LOG = System.getLogger(PassScheduler.class.getName());
  private static final Duration AFTER_CRASH = Duration.ofSeconds(1);

  /** The API allows grace periods that would overflow a deadline. */
  private static final Duration NEVER = Duration.ofDays(100_000);

  private record Life<P>(
      P parts, Map<Stage<P>, Duration> periods, BiFunction<Stage<P>, P, Stage<P>> runner) {}

  private final Mailboxes mailboxes;
  private final Function<Stage<P>, Executor> executors;
  private final Alarms alarms;

  /** Null before the start and after the stop. */
  private volatile @Nullable Life<P> life;

  /**
   * Creates a scheduler that drops all wake-ups until it is started. A request may overlap the
   * stop, so the executors and the clock must not throw after it.
   */
  public PassScheduler(
      Concurrency concurrency, Function<Stage<P>, Executor> executors, Alarms alarms) {
    this.mailboxes = Mailboxes.create(concurrency);
    this.executors = executors;
    this.alarms = alarms;
  }

  /**
   * Runs each periodic pass now, and again its period after each run. Every stage is sent through
   * {@code runner}.
   */
  public void start(
      P parts, Map<Stage<P>, Duration> periodic, BiFunction<Stage<P>, P, Stage<P>> runner) {
    life = new Life<>(parts, Map.copyOf(periodic), runner);
    periodic.keySet().forEach(this::wake);
  }

  /** Starts no further pass or stage. */
  public void stop() {
    life = null;
  }

  @Override
  public void wake(Stage<P> pass) {
    if (life() != null) {
      submit(pass, mailboxes.update(pass, Mailbox::woken).after());
    }
  }

  @Override
  public void wakeWithin(Duration delay, Stage<P> pass) {
    Duration deadline = deadlineAfter(delay);
    setAlarm(pass, mailbox -> mailbox.wokenBy(deadline), Mailbox::delayed);
  }

  @Override
  public void armTimer(Duration duration, Stage<P> pass) {
    Duration deadline = deadlineAfter(duration);
    setAlarm(pass, mailbox -> mailbox.withTimerAt(deadline), Mailbox::timer);
  }

  @Override
  public void cancelTimer(Stage<P> pass) {
    setAlarm(pass, Mailbox::withoutTimer, Mailbox::timer);
  }

  private @Nullable Life<P> life() {
    return life;
  }

  private void submit(Stage<P> pass, Mailbox mailbox) {
    Ticket ticket = mailbox.ticket();
    if (ticket != null && !ticket.submitted) {
      executors.apply(pass).execute(() -> run(pass, ticket));
      ticket.submitted = true;
    }
  }

  private void run(Stage<P> pass, Ticket ticket) {
    Mailbox before = mailboxes.update(pass, mailbox -> mailbox.begunWith(ticket)).before();
    if (!ticket.equals(before.ticket())) {
      return;
    }
    try {
      cancel(before.delayed());
      Stage<P> stage = pass;
      for (Life<P> now = life(); now != null && !(stage instanceof Stage.Done); now = life()) {
        stage = now.runner().apply(stage, now.parts());
      }
    } catch (Throwable e) {
      LOG.log(System.Logger.Level.ERROR, () -> pass + " threw, and will run again", e);
      wakeWithin(AFTER_CRASH, pass);
    } finally {
      end(pass);
    }
  }

  /** The period is asked for first, so that whichever run comes next uses it up. */
  private void end(Stage<P> pass) {
    Life<P> now = life();
    if (now != null) {
      Duration period = now.periods().get(pass);
      if (period != null) {
        wakeWithin(period, pass);
      }
      submit(pass, mailboxes.update(pass, Mailbox::ended).after());
    }
  }

  private void setAlarm(
      Stage<P> pass, UnaryOperator<Mailbox> decision, Function<Mailbox, @Nullable Alarm> which) {
    if (life() == null) {
      return;
    }
    Mailboxes.Update update = mailboxes.update(pass, decision);
    Alarm old = which.apply(update.before());
    Alarm alarm = which.apply(update.after());
    if (old != alarm) {
      cancel(old);
    }
    if (alarm != null) {
      alarm.set(alarms, () -> ring(pass, alarm));
    }
  }

  private void ring(Stage<P> pass, Alarm alarm) {
    if (life() != null) {
      submit(pass, mailboxes.update(pass, mailbox -> mailbox.afterRingOf(alarm)).after());
    }
  }

  private static void cancel(@Nullable Alarm alarm) {
    if (alarm != null) {
      alarm.cancel();
    }
  }

  private Duration deadlineAfter(Duration delay) {
    return alarms.now().plus(delay.compareTo(NEVER) < 0 ? delay : NEVER);
  }
}

package dev.podrace.model.driver;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * All that the scheduler knows of one pass, and the decisions about it. It is immutable.
 *
 * @param ticket present while a run is owed and none is under way
 * @param again whether the run that is under way owes another
 */
record Mailbox(
    @Nullable Ticket ticket,
    boolean running,
    boolean again,
    @Nullable Alarm delayed,
    @Nullable Alarm timer) {
  static final Mailbox IDLE = new Mailbox(null, false, false, null, null);

  Mailbox woken() {
    if (running) {
      return again ? this : new Mailbox(null, true, true, delayed, timer);
    }
    return ticket != null ? this : new Mailbox(new Ticket(), false, false, delayed, timer);
  }

  /** Only the first holder of the current ticket gets a run, which uses up a delayed wake-up. */
  Mailbox begunWith(Ticket held) {
    return held.equals(ticket) ? new Mailbox(null, true, false, null, timer) : this;
  }

  Mailbox ended() {
    return new Mailbox(again ? new Ticket() : null, false, false, delayed, timer);
  }

  Mailbox wokenBy(Duration deadline) {
    return delayed != null && delayed.deadline.compareTo(deadline) <= 0
        ? this
        : new Mailbox(ticket, running, again, new Alarm(deadline), timer);
  }

  Mailbox withTimerAt(Duration deadline) {
    return new Mailbox(ticket, running, again, delayed, new Alarm(deadline));
  }

  Mailbox withoutTimer() {
    return timer == null ? this : new Mailbox(ticket, running, again, delayed, null);
  }

  /** An alarm that was cancelled or replaced may still ring, and then does nothing. */
  Mailbox afterRingOf(Alarm alarm) {
    if (alarm.equals(delayed)) {
      return new Mailbox(ticket, running, again, null, timer).woken();
    }
    return alarm.equals(timer) ? withoutTimer().woken() : this;
  }

  boolean isIdle() {
    return ticket == null && !running && delayed == null && timer == null;
  }
}

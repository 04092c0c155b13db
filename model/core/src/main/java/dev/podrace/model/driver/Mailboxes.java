package dev.podrace.model.driver;

import dev.podrace.model.component.Concurrency;
import java.util.function.UnaryOperator;

/** A mailbox for each pass. An idle one takes no room. */
sealed interface Mailboxes permits LockingMailboxes, LockFreeMailboxes {
  static Mailboxes create(Concurrency concurrency) {
    return switch (concurrency) {
      case LOCKING -> new LockingMailboxes();
      case LOCK_FREE -> new LockFreeMailboxes();
    };
  }

  /** Replaces one mailbox atomically. The decision must be pure: it may run more than once. */
  Update update(Stage<?> pass, UnaryOperator<Mailbox> decision);

  /** A mailbox just before and just after an update. */
  record Update(Mailbox before, Mailbox after) {}
}

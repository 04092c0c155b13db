package dev.podrace.model.driver;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/** Mailboxes in a concurrent hash map, which locks one bucket for each update. */
final class LockingMailboxes implements Mailboxes {
  private final Map<Stage<?>, Mailbox> busy = new ConcurrentHashMap<>();

  @Override
  public Update update(Stage<?> pass, UnaryOperator<Mailbox> decision) {
    Update[] made = new Update[1];
    busy.compute(
        pass,
        (same, known) -> {
          Mailbox before = known == null ? Mailbox.IDLE : known;
          Mailbox after = decision.apply(before);
          made[0] = new Update(before, after);
          return after.isIdle() ? null : after;
        });
    return made[0];
  }
}

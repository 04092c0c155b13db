package dev.podrace.model.driver;

import static java.util.Objects.requireNonNull;

import dev.podrace.model.collection.HashedMap;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Mailboxes in immutable tables under compare-and-set. Few passes share a table. */
final class LockFreeMailboxes implements Mailboxes {
  private static final int STRIPE_BITS = 7;

  private final List<AtomicReference<HashedMap<Stage<?>, Mailbox>>> stripes = newStripes();

  @Override
  @SuppressWarnings("ReferenceEquality") // A decision that changes nothing returns its argument.
  public Update update(Stage<?> pass, UnaryOperator<Mailbox> decision) {
    AtomicReference<HashedMap<Stage<?>, Mailbox>> stripe = stripeOf(pass);
    while (true) {
      HashedMap<Stage<?>, Mailbox> busy = requireNonNull(stripe.get());
      Mailbox before = Objects.requireNonNullElse(busy.get(pass), Mailbox.IDLE);
      Mailbox after = decision.apply(before);
      if (after == before
          || stripe.compareAndSet(
              busy, after.isIdle() ? busy.without(pass) : busy.with(pass, after))) {
        return new Update(before, after);
      }
    }
  }

  /** A pod's passes have one hash code. The high bits choose, since the tables use the low. */
  private AtomicReference<HashedMap<Stage<?>, Mailbox>> stripeOf(Stage<?> pass) {
    int hash = pass.hashCode() + pass.getClass().getName().hashCode();
    return stripes.get((hash * 0x9e3779b9) >>> (Integer.SIZE - STRIPE_BITS));
  }

  private static List<AtomicReference<HashedMap<Stage<?>, Mailbox>>> newStripes() {
    return Stream.generate(() -> new AtomicReference<>(HashedMap.<Stage<?>, Mailbox>empty()))
        .limit(1 << STRIPE_BITS)
        .toList();
  }
}

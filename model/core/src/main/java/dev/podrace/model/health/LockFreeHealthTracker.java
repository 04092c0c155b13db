package dev.podrace.model.health;

import dev.podrace.model.cell.Contention;
import dev.podrace.model.health.Health.Pulse;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

/** Both pulses in one word under compare-and-set, so that nothing is allocated. */
@SuppressWarnings("EnumOrdinal") // The numbers never leave this class.
final class LockFreeHealthTracker implements HealthTracker {
  private static final Pulse[] PULSES = Pulse.values();
  private static final int MASK = 0xff;

  /** Where each pulse's ordinal lies in the word. */
  private static final int RELIST = 0;

  private static final int SYNC_LOOP = 8;

  private final AtomicInteger word;

  LockFreeHealthTracker(Health health) {
    this.word =
        new AtomicInteger(
            (health.relist().ordinal() << RELIST) | (health.syncLoop().ordinal() << SYNC_LOOP));
  }

  @Override
  public void syncLoopRan() {
    update(SYNC_LOOP, pulse -> Pulse.BEATING);
  }

  @Override
  public boolean relistRan() {
    return update(RELIST, pulse -> Pulse.BEATING) == Pulse.LAPSED;
  }

  @Override
  public void checkSyncLoop() {
    update(SYNC_LOOP, Pulse::afterCheck);
  }

  @Override
  public void checkRelist() {
    update(RELIST, Pulse::afterCheck);
  }

  @Override
  public boolean isRuntimeUp() {
    return ((word.get() >> RELIST) & MASK) != Pulse.LAPSED.ordinal();
  }

  @Override
  public Health snapshot() {
    int now = word.get();
    return new Health(pulseIn(now, SYNC_LOOP), pulseIn(now, RELIST));
  }

  /** Returns the pulse as it was before. */
  private Pulse update(int place, UnaryOperator<Pulse> decision) {
    for (boolean first = true; ; first = false) {
      int seen = word.get();
      Pulse before = pulseIn(seen, place);
      int next = (seen & ~(MASK << place)) | (decision.apply(before).ordinal() << place);
      if (next == seen || word.compareAndSet(seen, next)) {
        return before;
      }
      if (first) {
        Contention.standBack();
      }
    }
  }

  private static Pulse pulseIn(int word, int place) {
    return PULSES[(word >> place) & MASK];
  }
}

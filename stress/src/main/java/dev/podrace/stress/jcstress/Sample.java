package dev.podrace.stress.jcstress;

import dev.podrace.model.component.Concurrency;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.openjdk.jcstress.infra.results.LL_Result;

/**
 * One state of a test. Each draws its variant, so that one JVM samples the shipped implementations
 * and the broken twin alike, and the twin shows that this very run could have seen the race.
 */
public abstract class Sample {
  /** The system property for a machine that is too busy to run both actors at once. */
  public static final String YIELDING = "stress.yielding";

  private static final boolean YIELDS = Boolean.getBoolean(YIELDING);

  /** An actor that waits for the other gives up after this many looks, as that may be stalled. */
  private static final int LOOKS = 100;

  private static final List<String> VARIANTS = List.of("locking", "lock-free", "broken");

  private final String variant = VARIANTS.get(ThreadLocalRandom.current().nextInt(VARIANTS.size()));

  final boolean broken = variant.equals("broken");
  final Concurrency concurrency =
      variant.equals("locking") ? Concurrency.LOCKING : Concurrency.LOCK_FREE;

  Sample() {}

  final void report(LL_Result result, String outcome) {
    result.r1 = variant;
    result.r2 = outcome;
  }

  /** Returns the first look that shows news, or the last. It lines the actors up for the race. */
  static <T> T lookUntil(Supplier<T> look, Predicate<T> isNews) {
    T seen = look.get();
    for (int i = 1; i < LOOKS && !isNews.test(seen); i++) {
      seen = look.get();
    }
    return seen;
  }

  /** Holds a gap open for some microseconds, and if told to, now and then gives up the CPU. */
  static void linger() {
    if (YIELDS && ThreadLocalRandom.current().nextInt(LOOKS) == 0) {
      LockSupport.parkNanos(1);
    }
    for (int i = 0; i < LOOKS; i++) {
      Thread.onSpinWait();
    }
  }
}

package dev.podrace.junit;

import dev.podrace.junit.internal.pod.Detail;
import dev.podrace.junit.internal.pod.Fact;
import dev.podrace.junit.internal.pod.Reading;
import dev.podrace.junit.internal.pod.Stamp;
import dev.podrace.spec.history.Update;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The times and the version at one point of a history. A history begins days ago, and leaps to the
 * present before any one update, or never. The real clock cannot be moved, so it is the past that
 * is chosen.
 *
 * @param updates how many there have been
 * @param tick how far the past has come, or {@link #PRESENT}
 * @param old the ticks of the facts that are shown and came to be in the past
 */
record Timeline(int updates, int tick, Map<Fact, Integer> old) {
  static final Timeline START = new Timeline(0, 0, Map.of());

  private static final int PRESENT = -1;
  private static final Duration TICK = Duration.ofSeconds(10);

  /** Versions have gaps and soon gain a digit, so that code which compares their text is caught. */
  static long versionAfter(int updates) {
    return Versions.BASE + 985 + 7L * updates;
  }

  boolean isInPast() {
    return tick != PRESENT;
  }

  Timeline inPresent() {
    return new Timeline(updates, PRESENT, old);
  }

  /**
   * Returns the timeline after an update.
   *
   * @param pace what the code reads; only that moves the ticks, so that it has the same times
   *     whatever else is kept
   * @param kept the details to keep track of
   */
  Timeline after(Update.Shown shown, Reading pace, Reading kept) {
    Set<Fact> facts = Fact.in(shown);
    Predicate<Fact> movesOn = fact -> pace.varies(fact.detail()) && !old.containsKey(fact);
    int now = isInPast() && facts.stream().anyMatch(movesOn) ? tick + 1 : tick;
    Map<Fact, Integer> ticks = new HashMap<>();
    if (shown.status().containerStatuses().isEmpty()) {
      // A refusal clears the status, and the runtime brings the same times back.
      ticks.putAll(old);
      ticks.keySet().removeIf(fact -> fact.detail() == Detail.CONDITION_TIMES);
    }
    for (Fact fact : facts) {
      if (kept.varies(fact.detail()) && (isInPast() || old.containsKey(fact))) {
        ticks.put(fact, old.getOrDefault(fact, now));
      }
    }
    return new Timeline(kept.varies(Detail.VERSION) ? updates + 1 : 0, now, Map.copyOf(ticks));
  }

  Stamp stamp(Instant now) {
    return new Stamp(
        versionAfter(updates),
        now,
        fact ->
            old.containsKey(fact)
                ? Stamp.DAYS.minus(TICK.multipliedBy(old.get(fact)))
                : Duration.ZERO);
  }
}

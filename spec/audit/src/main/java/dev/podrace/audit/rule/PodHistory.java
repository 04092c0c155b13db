package dev.podrace.audit.rule;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What is remembered of one pod, and the checks that need no other pod and no event. */
final class PodHistory {

  private final Reporter report;
  private final RestartChecks restarts = new RestartChecks();
  private final Unreadiness unreadiness = new Unreadiness();
  private ShortenedGrace grace = new ShortenedGrace();
  private VanishingAddress address = new VanishingAddress();
  private @Nullable PodUpdate last;

  /** The first version of the present stretch of updates. */
  private @Nullable PodUpdate first;

  /**
   * The oldest known version that is ahead of this stretch, as when files were joined in reverse.
   */
  private @Nullable PodUpdate later;

  PodHistory(Consumer<Finding> findings) {
    report = new Reporter(findings);
  }

  void observe(
      PodUpdate now,
      Addresses addresses,
      Stalls stalls,
      MirrorSuccession mirrors,
      Consumer<ProbeEffect> effects) {
    if (last != null && now.startsAnewAfter(last)) {
      later = first != null && now.isOlderThan(first) ? first : last;
      last = null;
      unreadiness.clear();
      grace = new ShortenedGrace();
      address = new VanishingAddress();
      addresses.release(now.metadata().uid());
    }
    TerminalChecks.check(now, report);
    ReadinessChecks.check(now, report);
    InitChecks.check(now, report);
    restarts.check(last, now, report);
    address.check(now, report);
    addresses.observe(now, report);
    stalls.observe(last, now, report);
    mirrors.observe(now, report);
    if (later != null && now.hasUid() && now.isOlderThan(later)) {
      HistoryChecks.check(now, later, report);
      restarts.check(now, later, report);
    }
    if (last == null) {
      first = now;
    } else {
      if (now.hasUid()) {
        addresses.sameCluster(last.place().file(), now.place().file());
      }
      HistoryChecks.check(last, now, report);
      grace.check(last, now, report);
      unreadiness.check(last, now, effects);
    }
    last = now;
  }
}

package dev.podrace.spec.audit;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What is remembered of one pod, and the checks that need no other pod and no event. */
final class PodHistory {
  private static final int LONGEST_VERSION = 18;

  private final Reporter report;
  private final RestartChecks restarts = new RestartChecks();
  private final Unreadiness unreadiness = new Unreadiness();
  private ShortenedGrace grace = new ShortenedGrace();
  private @Nullable PodUpdate last;

  PodHistory(Consumer<Finding> findings) {
    report = new Reporter(findings);
  }

  void observe(PodUpdate now, Addresses addresses, Consumer<ProbeEffect> effects) {
    // Files overlap, or come out of order: what follows an older version is a history of its own.
    if (last != null && (isOlder(now, last) || isNamesake(now, last))) {
      last = null;
      unreadiness.clear();
      grace = new ShortenedGrace();
      addresses.release(now.metadata().uid());
    }
    TerminalChecks.check(now, report);
    ReadinessChecks.check(now, report);
    InitChecks.check(now, report);
    restarts.check(last, now, report);
    addresses.observe(now, report);
    if (last != null) {
      HistoryChecks.check(last, now, report);
      grace.check(last, now, report);
      unreadiness.check(last, now, effects);
    }
    last = now;
  }

  /** Where the UIDs were removed from a file, only a deletion tells a pod from its successor. */
  private static boolean isNamesake(PodUpdate update, PodUpdate last) {
    return update.metadata().uid().endsWith("/" + update.metadata().name())
        && last.metadata().deletionTimestamp() != null
        && update.metadata().deletionTimestamp() == null;
  }

  /** The versions of one object are numbers that grow; any others are taken in the order given. */
  private static boolean isOlder(PodUpdate update, PodUpdate than) {
    long version = version(update);
    return version >= 0 && version < version(than);
  }

  private static long version(PodUpdate update) {
    String text = update.metadata().resourceVersion();
    boolean isNumber =
        !text.isEmpty()
            && text.length() <= LONGEST_VERSION
            && text.chars().allMatch(c -> c >= '0' && c <= '9');
    return isNumber ? Long.parseLong(text) : -1;
  }
}

package dev.podrace.audit.rule;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Whether a second, shorter deletion takes effect. The first deadline is not judged: the period
 * counts from the kill, which a slow sync or a kubelet restart puts off.
 */
final class ShortenedGrace {
  /** The kubelet gives a container at least 2 s, and must first hear of the deletion. */
  static final int SLACK_SECONDS = 5;

  private @Nullable PodUpdate shortened;

  void check(PodUpdate before, PodUpdate now, Reporter report) {
    Long was = before.metadata().deletionGracePeriodSeconds();
    Long grace = now.metadata().deletionGracePeriodSeconds();
    // 0 is the final deletion, and deleting a mirror pod stops nothing.
    if (was != null && grace != null && grace > 0 && grace < was && !now.metadata().mirror()) {
      shortened = now;
    }
    Instant deadline = shortened == null ? null : shortened.metadata().deletionTimestamp();
    if (shortened == null || deadline == null) {
      return;
    }
    for (WatchedContainer container : now.status().allContainers()) {
      Instant finished = container.state().finishedAt();
      if (container.state().isExit()
          && finished != null
          && Times.seconds(deadline, finished) > SLACK_SECONDS) {
        report.known(
            WatchRule.SHORTEST_GRACE_COUNTS,
            "",
            "container %s ran until %s s after the deadline of a shortened grace period"
                .formatted(container.name(), Times.seconds(deadline, finished)),
            Precedent.SHORTER_GRACE_IGNORED,
            shortened,
            now);
      }
    }
  }
}

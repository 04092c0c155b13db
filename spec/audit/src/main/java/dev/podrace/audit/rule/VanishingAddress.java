package dev.podrace.audit.rule;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows one pod's IP, which must not go and come back with no new sandbox to bring it. */
final class VanishingAddress {
  private @Nullable PodUpdate shown;
  private @Nullable PodUpdate vanished;

  void check(PodUpdate now, Reporter report) {
    WatchedStatus status = now.status();
    if (status.podIp().isEmpty()) {
      vanished = vanished == null && shown != null ? now : vanished;
      return;
    }
    boolean stopped =
        status.isTerminal() || status.condition("PodReadyToStartContainers").isFalse();
    if (shown != null
        && vanished != null
        && stopped
        && shown.status().podIp().equals(status.podIp())
        && vanished.status().allContainers().stream().noneMatch(WatchedContainer::isRunning)
        && ids(vanished).containsAll(ids(now))) {
      report.known(
          WatchRule.ADDRESS_OUTLIVES_POD,
          "",
          "the IP " + status.podIp() + " vanishes as the pod ends, and then returns",
          Precedent.TERMINAL_POD_IP_LOST,
          shown,
          vanished,
          now);
    }
    shown = now;
    vanished = null;
  }

  private static List<String> ids(PodUpdate update) {
    return update.status().allContainers().stream()
        .map(WatchedContainer::containerId)
        .filter(id -> !id.isEmpty())
        .toList();
  }
}

package dev.podrace.audit.rule;

import java.util.stream.Stream;

/**
 * Two mirror pods of one name and different hashes stand for two pods, which share no container.
 */
final class MirrorSuccession {
  private final Recent<String, PodUpdate> latestByName;

  MirrorSuccession(int capacity) {
    latestByName = new Recent<>(capacity);
  }

  void observe(PodUpdate now, Reporter report) {
    if (!now.metadata().mirror() || ids(now).findAny().isEmpty()) {
      return;
    }
    PodUpdate other = latestByName.get(now.metadata().fullName());
    latestByName.put(now.metadata().fullName(), now);
    if (other != null
        && !now.isOlderThan(other)
        && !other.metadata().kubeletUid().equals(now.metadata().kubeletUid())
        && ids(now).anyMatch(ids(other).toList()::contains)) {
      report.known(
          WatchRule.STATUS_IS_THE_PODS_OWN,
          "",
          "the mirror pod of the previous version showed this version's containers",
          Precedent.MIRROR_GETS_SUCCESSORS_STATUS,
          other,
          now);
    }
  }

  int size() {
    return latestByName.size();
  }

  private static Stream<String> ids(PodUpdate update) {
    return update.status().allContainers().stream()
        .map(WatchedContainer::containerId)
        .filter(id -> !id.isEmpty());
  }
}

package dev.podrace.audit.rule;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Two pods with one IP. A pod holds its IP only for as long as its own updates prove it: one that
 * falls silent may have ended unseen. Clusters reuse address ranges, so files are judged apart
 * unless they share a pod.
 *
 * <p>Only {@code podIP} is compared, and both pods must have run with it for the same 60 s.
 */
final class Addresses {
  /** A status can trail the release of its address by as long as a busy kubelet takes to write. */
  static final int LONG_SECONDS = 60;

  /** Pods whose end was missed pile up on an address; the newest few are enough to compare. */
  private static final int MAX_HOLDS_PER_ADDRESS = 8;

  private final Map<String, Hold> holdOfPod = new HashMap<>();
  private final Map<String, List<Hold>> holdsOfAddress = new HashMap<>();

  private final Set<List<String>> filesOfOneCluster = new HashSet<>();

  void sameCluster(String file, String other) {
    if (!file.equals(other)) {
      filesOfOneCluster.add(List.of(file, other));
      filesOfOneCluster.add(List.of(other, file));
    }
  }

  private boolean inOneCluster(Hold hold, Hold other) {
    List<String> files = List.of(hold.proof.place().file(), other.proof.place().file());
    return files.get(0).equals(files.get(1)) || filesOfOneCluster.contains(files);
  }

  void observe(PodUpdate update, Reporter report) {
    String address = update.status().podIp();
    Hold hold = holdOfPod.get(update.metadata().uid());
    if (hold != null && !hold.address.equals(address)) {
      release(update.metadata().uid());
      hold = null;
    }
    boolean holds = holds(update);
    if (hold == null && holds) {
      hold = begin(address, update);
    }
    if (hold == null) {
      return;
    }
    if (holds) {
      hold.extend(update.time(), update);
    } else {
      hold.extendToExits(update);
    }
    compare(hold, report);
    if (!holds) {
      release(update.metadata().uid());
    }
  }

  /** Ends a pod's hold. It is remembered while a pod that overlapped it still holds the address. */
  void release(String uid) {
    Hold hold = holdOfPod.remove(uid);
    if (hold != null) {
      hold.ended = true;
      holdsOfAddress.computeIfPresent(
          hold.address,
          (address, holds) -> holds.stream().allMatch(each -> each.ended) ? null : holds);
    }
  }

  int size() {
    return holdOfPod.size() + holdsOfAddress.size();
  }

  private static boolean holds(PodUpdate update) {
    WatchedStatus status = update.status();
    return !update.spec().hostNetwork()
        && !status.podIp().isEmpty()
        && !status.isTerminal()
        && !status.condition("PodReadyToStartContainers").isFalse()
        && !OtherWriters.markedUnreadyWithNode(status)
        && status.allContainers().stream().anyMatch(WatchedContainer::isRunning);
  }

  private Hold begin(String address, PodUpdate update) {
    // A running container has been in this sandbox, and so at this address, since it started.
    Instant since =
        update.status().allContainers().stream()
            .filter(WatchedContainer::isRunning)
            .map(container -> container.state().startedAt())
            .filter(Objects::nonNull)
            .max(Comparator.naturalOrder())
            .orElse(update.time());
    Hold hold = new Hold(address, since, update);
    holdOfPod.put(update.metadata().uid(), hold);
    List<Hold> holds = holdsOfAddress.computeIfAbsent(address, unused -> new ArrayList<>());
    if (holds.size() == MAX_HOLDS_PER_ADDRESS) {
      holds.remove(0);
    }
    holds.add(hold);
    return hold;
  }

  private void compare(Hold hold, Reporter report) {
    for (Hold other : holdsOfAddress.getOrDefault(hold.address, List.of())) {
      WatchedMetadata rival = other.proof.metadata();
      long overlap =
          Times.seconds(
              Times.later(hold.since, other.since), Times.earlier(hold.until, other.until));
      // Two mirror pods in a row stand for one static pod.
      boolean samePod = rival.kubeletUid().equals(hold.proof.metadata().kubeletUid());
      if (overlap >= LONG_SECONDS
          && !samePod
          && inOneCluster(hold, other)
          && !(hold.reported && other.reported)) {
        hold.reported = true;
        other.reported = true;
        report.violation(
            WatchRule.ADDRESS_HAS_ONE_POD,
            hold.address,
            "this pod and %s both ran with IP %s for at least %s s"
                .formatted(rival.fullName(), hold.address, overlap),
            null,
            other.proof,
            hold.proof);
      }
    }
  }

  private static final class Hold {
    final String address;
    final Instant since;
    Instant until;
    PodUpdate proof;
    boolean ended;
    boolean reported;

    Hold(String address, Instant since, PodUpdate proof) {
      this.address = address;
      this.since = since;
      this.until = since;
      this.proof = proof;
    }

    void extend(Instant time, PodUpdate update) {
      until = Times.later(until, time);
      proof = update;
    }

    void extendToExits(PodUpdate update) {
      WatchedStatus running = proof.status();
      for (WatchedContainer container : update.status().allContainers()) {
        WatchedContainer was = running.container(container.name());
        Instant finished = container.state().finishedAt();
        if (was != null
            && was.isRunning()
            && was.isSameInstance(container)
            && container.state().isExit()
            && finished != null) {
          extend(finished, update);
        }
      }
    }
  }
}

package dev.podrace.audit.conform;

import static java.util.Objects.requireNonNull;

import dev.podrace.audit.rule.Evidence;
import dev.podrace.audit.rule.OtherWriters;
import dev.podrace.audit.rule.PodUpdate;
import dev.podrace.audit.rule.WatchedContainer;
import dev.podrace.audit.rule.WatchedSpec;
import dev.podrace.audit.rule.WatchedStatus;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.decision.Disruptions;
import dev.podrace.model.pod.PodCondition;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The updates of one pod that a kubelet has to explain. Equal ones in a row count as the first.
 *
 * <p>Updates from before the kubelet's first are passed over. So is the node controller's, which
 * turns Ready False alone and moves its transition time, and the pod collector's, which fails the
 * pod of a node that is gone. A DisruptionTarget of the control plane's may come at any time.
 */
public final class Timeline {
  /** More restarts than this between two versions look the same, and would only cost states. */
  private static final int LONGEST_JUMP = 2;

  /**
   * A version, the update that first showed it, and the restarts that were taken off its counts.
   */
  record Entry(Version version, Evidence source, Map<String, Integer> uncounted) {}

  private final List<Entry> entries = new ArrayList<>();
  private final Map<String, Integer> restarts = new HashMap<>();
  private final Map<String, Integer> uncounted = new TreeMap<>();
  private final List<String> resources = new ArrayList<>();
  private Map<String, Integer> sizes = Map.of();
  private Map<String, Integer> sizesBefore = Map.of();
  private @Nullable PodUpdate latest;
  private @Nullable Instant markedUnready;
  private @Nullable String beyondModel;

  /** Takes the pod's next update. */
  public void add(PodUpdate update) {
    if (beyondModel != null) {
      return;
    }
    beyondModel =
        whatIsBeyondModel(update).map(what -> update.place() + " shows " + what).orElse(null);
    if (beyondModel == null
        && !isByNodeController(update)
        && !isByPodCollector(update)
        && !(entries.isEmpty() && isUnreported(update.status()))) {
      update.status().allContainers().forEach(this::count);
      // Deleting a mirror pod does nothing to its static pod.
      boolean deleting =
          update.metadata().deletionTimestamp() != null && !update.metadata().mirror();
      Version version =
          new Version(
              Recorded.status(update.status(), uncounted),
              deleting,
              update.spec().allContainers().stream()
                  .collect(
                      Collectors.toMap(
                          WatchedSpec.Container::name,
                          WatchedSpec.Container::image,
                          (one, other) -> one)),
              sizesOf(update));
      if (entries.isEmpty() || !entries.get(entries.size() - 1).version().equals(version)) {
        entries.add(new Entry(version, Evidence.of(update), Map.copyOf(uncounted)));
      }
    }
    latest = beyondModel == null || latest == null ? update : latest;
  }

  /**
   * Returns the last update that lies within the model, or else the first. Its spec is the pod's.
   */
  public PodUpdate latest() {
    return requireNonNull(latest);
  }

  /** Says whether a kubelet has reported on the pod, as far as the model goes. */
  public boolean hasStatus() {
    return !entries.isEmpty();
  }

  /** Returns why the updates from some point on were left out, if they were. */
  public Optional<String> beyondModel() {
    return Optional.ofNullable(beyondModel);
  }

  List<Entry> entries() {
    return List.copyOf(entries);
  }

  private void count(WatchedContainer container) {
    int jump = container.restartCount() - restarts.getOrDefault(container.name(), 0);
    restarts.put(container.name(), container.restartCount());
    uncounted.merge(container.name(), Math.max(0, jump - LONGEST_JUMP), Integer::sum);
  }

  /** A resize that the node cannot grant is as good as taken back. */
  private Map<String, Integer> sizesOf(PodUpdate update) {
    Map<String, Integer> asked = new TreeMap<>();
    for (WatchedSpec.Container container :
        Lists.without(
            update.spec().allContainers(), each -> each.restartingResources().isEmpty())) {
      if (!resources.contains(container.restartingResources())) {
        resources.add(container.restartingResources());
      }
      asked.put(container.name(), resources.indexOf(container.restartingResources()) + 1);
    }
    if (!asked.equals(sizes)) {
      sizesBefore = sizes.isEmpty() ? asked : sizes;
      sizes = asked;
    }
    return update.status().condition(PodCondition.RESIZE_PENDING).isTrue() ? sizesBefore : sizes;
  }

  private Optional<String> whatIsBeyondModel(PodUpdate update) {
    WatchedStatus status = update.status();
    if (status.phase().equals("Unknown")) {
      return Optional.of(
          "the phase Unknown, which no kubelet or controller of these releases sets");
    }
    if (status.reason().equals("AppArmor") && !status.isTerminal()) {
      return Optional.of("a pod that waits for AppArmor, which is not modelled");
    }
    if (status.allContainers().stream()
        .anyMatch(each -> each.state().reason().equals("PreStartHookError"))) {
      return Optional.of("the reason PreStartHookError, which is not modelled");
    }
    return Optional.empty();
  }

  /** It clears Ready alone, and like any writer moves the condition's time when it does. */
  private boolean isByNodeController(PodUpdate update) {
    Instant since = update.status().condition(PodCondition.READY).lastTransitionTime();
    boolean marked =
        since != null
            && OtherWriters.markedUnreadyWithNode(update.status())
            && (since.equals(markedUnready) || movedAlone(update.status(), since));
    markedUnready = marked ? since : null;
    return marked;
  }

  /** It fails the pod of a node that is gone, and leaves the containers as they were shown. */
  private static boolean isByPodCollector(PodUpdate update) {
    return update.status().phase().equals("Failed")
        && update
            .status()
            .condition(PodCondition.DISRUPTION_TARGET)
            .reason()
            .equals(Disruptions.COLLECTED.reason());
  }

  private boolean movedAlone(WatchedStatus status, Instant since) {
    Instant containersReady = status.condition(PodCondition.CONTAINERS_READY).lastTransitionTime();
    return containersReady != null
        && since.isAfter(containersReady)
        && (latest == null
            || !since.equals(latest.status().condition(PodCondition.READY).lastTransitionTime()));
  }

  private static boolean isUnreported(WatchedStatus status) {
    return (status.phase().equals("Pending") || status.phase().isEmpty())
        && status.allContainers().isEmpty()
        && status.podIp().isEmpty()
        && status.conditions().stream()
            .map(WatchedStatus.Condition::type)
            .noneMatch(Comparison.CONDITIONS::contains);
  }
}

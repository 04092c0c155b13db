package dev.podrace.audit.conform;

import static java.util.Objects.requireNonNull;

import dev.podrace.audit.rule.Evidence;
import dev.podrace.audit.rule.OtherWriters;
import dev.podrace.audit.rule.PodUpdate;
import dev.podrace.audit.rule.WatchedContainer;
import dev.podrace.audit.rule.WatchedSpec;
import dev.podrace.audit.rule.WatchedStatus;
import dev.podrace.model.pod.PodCondition;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The updates of one pod that a kubelet has to explain. Equal ones in a row count as the first. */
public final class Timeline {
  /** More restarts than this between two versions look the same, and would only cost states. */
  private static final int LONGEST_JUMP = 2;

  private static final Set<String> STATUS_REASONS =
      Set.of("", "DeadlineExceeded", "OutOfcpu", "OutOfmemory");
  private static final Set<String> UNMODELLED_WAITS =
      Set.of(
          "InvalidImageName",
          "RegistryUnavailable",
          "SignatureValidationFailed",
          "PreCreateHookError",
          "PreStartHookError");

  /**
   * A version, the update that first showed it, and the restarts that were taken off its counts.
   */
  record Entry(Version version, Evidence source, Map<String, Integer> uncounted) {}

  private final List<Entry> entries = new ArrayList<>();
  private final Map<String, Integer> restarts = new HashMap<>();
  private final Map<String, Integer> uncounted = new TreeMap<>();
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
                          (one, other) -> one)));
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

  private Optional<String> whatIsBeyondModel(PodUpdate update) {
    WatchedStatus status = update.status();
    if (status.phase().equals("Unknown")
        || status.condition("DisruptionTarget").reason().equals("DeletionByPodGC")) {
      return Optional.of("a phase that the control plane has set");
    }
    if (!STATUS_REASONS.contains(status.reason())) {
      return Optional.of("the reason " + status.reason() + ", which is not modelled");
    }
    List<WatchedSpec.Container> containers = update.spec().allContainers();
    if (containers.stream()
        .anyMatch(
            each ->
                each.hasRestartPolicyRules()
                    || !(each.isSidecar() || each.restartPolicy().isEmpty()))) {
      return Optional.of("a container with its own restart policy, which is not modelled");
    }
    if (latest != null
        && !withoutImages(latest.spec().allContainers()).equals(withoutImages(containers))) {
      return Optional.of("a change to a container's spec, which is not modelled");
    }
    return status.allContainers().stream()
        .map(each -> each.state().reason())
        .filter(UNMODELLED_WAITS::contains)
        .findFirst()
        .map(reason -> "the reason " + reason + ", which is not modelled");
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

  private boolean movedAlone(WatchedStatus status, Instant since) {
    Instant containersReady = status.condition(PodCondition.CONTAINERS_READY).lastTransitionTime();
    return containersReady != null
        && since.isAfter(containersReady)
        && (latest == null
            || !since.equals(latest.status().condition(PodCondition.READY).lastTransitionTime()));
  }

  private static List<WatchedSpec.Container> withoutImages(List<WatchedSpec.Container> containers) {
    return containers.stream()
        .map(
            each ->
                new WatchedSpec.Container(
                    each.name(),
                    each.init(),
                    "",
                    each.restartPolicy(),
                    each.hasRestartPolicyRules(),
                    each.readinessProbe(),
                    each.startupProbe(),
                    each.livenessProbe()))
        .toList();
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

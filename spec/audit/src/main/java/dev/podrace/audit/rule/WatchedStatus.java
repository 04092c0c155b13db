package dev.podrace.audit.rule;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pod's status. Ephemeral containers are not among {@link #allContainers}. */
public record WatchedStatus(
    String phase,
    String reason,
    String podIp,
    @Nullable Instant startTime,
    List<Condition> conditions,
    List<WatchedContainer> initContainerStatuses,
    List<WatchedContainer> containerStatuses,
    List<WatchedContainer> ephemeralContainerStatuses,
    boolean hasObservedGeneration) {
  /** Copies the lists. */
  public WatchedStatus {
    conditions = List.copyOf(conditions);
    initContainerStatuses = List.copyOf(initContainerStatuses);
    containerStatuses = List.copyOf(containerStatuses);
    ephemeralContainerStatuses = List.copyOf(ephemeralContainerStatuses);
  }

  /** Says whether each container is in the same run as in the other status. */
  boolean hasSameInstances(WatchedStatus other) {
    return allContainers().stream()
        .allMatch(
            each -> {
              WatchedContainer there = other.container(each.name());
              return there != null && there.isSameInstance(each);
            });
  }

  /** Returns when the kubelet last started one of the containers that are shown. */
  Instant latestStart() {
    return allContainers().stream()
        .map(each -> each.state().startedAt())
        .reduce(Instant.EPOCH, Times::later);
  }

  /** Says whether the phase is Succeeded or Failed. */
  public boolean isTerminal() {
    return phase.equals("Succeeded") || phase.equals("Failed");
  }

  /** Returns the condition of this type; one that is absent has an empty status. */
  public Condition condition(String type) {
    for (Condition condition : conditions) {
      if (condition.type().equals(type)) {
        return condition;
      }
    }
    return new Condition(type, "", "", null);
  }

  /** Returns the status of the init or app container of this name, if there is one. */
  public @Nullable WatchedContainer container(String name) {
    for (WatchedContainer container : allContainers()) {
      if (container.name().equals(name)) {
        return container;
      }
    }
    return null;
  }

  /** Returns the init containers, then the app containers. */
  public List<WatchedContainer> allContainers() {
    if (initContainerStatuses.isEmpty()) {
      return containerStatuses;
    }
    List<WatchedContainer> all = new ArrayList<>(initContainerStatuses);
    all.addAll(containerStatuses);
    return all;
  }

  /** A condition, whose status is "True", "False" or "Unknown". */
  public record Condition(
      String type, String status, String reason, @Nullable Instant lastTransitionTime) {
    /** Says whether the status is "True". */
    public boolean isTrue() {
      return status.equals("True");
    }

    /** Says whether the status is "False". */
    public boolean isFalse() {
      return status.equals("False");
    }
  }
}

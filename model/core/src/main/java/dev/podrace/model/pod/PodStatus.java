package dev.podrace.model.pod;

import dev.podrace.model.cell.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** What the API shows of a pod. The reason is empty if it has none. Lists are in spec order. */
public record PodStatus(
    PodPhase phase,
    String reason,
    List<PodCondition> conditions,
    Optional<String> podIp,
    List<ContainerStatus> initContainerStatuses,
    List<ContainerStatus> containerStatuses,
    List<ContainerStatus> ephemeralContainerStatuses,
    long observedGeneration) {
  /** The status of a pod that no kubelet has reported on. */
  public static final PodStatus UNREPORTED =
      new PodStatus(PodPhase.PENDING, "", List.of(), Optional.empty(), List.of(), List.of());

  /** Copies the lists. */
  public PodStatus {
    conditions = List.copyOf(conditions);
    initContainerStatuses = List.copyOf(initContainerStatuses);
    containerStatuses = List.copyOf(containerStatuses);
    ephemeralContainerStatuses = List.copyOf(ephemeralContainerStatuses);
  }

  /** Describes a status with no ephemeral container, of a pod whose generations nobody counts. */
  public PodStatus(
      PodPhase phase,
      String reason,
      List<PodCondition> conditions,
      Optional<String> podIp,
      List<ContainerStatus> initContainerStatuses,
      List<ContainerStatus> containerStatuses) {
    this(phase, reason, conditions, podIp, initContainerStatuses, containerStatuses, List.of(), 0);
  }

  /** Finds a condition by its type. */
  public Optional<PodCondition> condition(String type) {
    return Lists.last(conditions, each -> each.type().equals(type));
  }

  /** Returns a copy with this condition in place of any of its type. */
  public PodStatus with(PodCondition condition) {
    return withConditions(Lists.plus(without(condition.type()).conditions, condition));
  }

  /** Returns a copy with no condition of this type. */
  public PodStatus without(String conditionType) {
    return withConditions(Lists.without(conditions, each -> each.type().equals(conditionType)));
  }

  /** Returns a copy with another address, or none. */
  public PodStatus withPodIp(Optional<String> ip) {
    return new PodStatus(
        phase,
        reason,
        conditions,
        ip,
        initContainerStatuses,
        containerStatuses,
        ephemeralContainerStatuses,
        observedGeneration);
  }

  /** Says whether the condition is present and True. */
  public boolean isTrue(String conditionType) {
    return conditions.stream().anyMatch(each -> each.type().equals(conditionType) && each.status());
  }

  /** Says whether the Ready condition is True. */
  public boolean isReady() {
    return isTrue(PodCondition.READY);
  }

  /** Returns the statuses of the init containers, then those of the app containers. */
  public List<ContainerStatus> allContainerStatuses() {
    return Lists.concat(initContainerStatuses, containerStatuses);
  }

  /** Finds the status of an init, app or ephemeral container. */
  public Optional<ContainerStatus> container(String name) {
    return Lists.last(
        Lists.concat(allContainerStatuses(), ephemeralContainerStatuses),
        each -> each.name().equals(name));
  }

  /** Returns a copy with another phase and reason, and nothing else changed. */
  public PodStatus withPhase(PodPhase newPhase, String why) {
    return new PodStatus(
        newPhase,
        why,
        conditions,
        podIp,
        initContainerStatuses,
        containerStatuses,
        ephemeralContainerStatuses,
        observedGeneration);
  }

  /** Returns a copy with other conditions. */
  public PodStatus withConditions(List<PodCondition> all) {
    return new PodStatus(
        phase,
        reason,
        all,
        podIp,
        initContainerStatuses,
        containerStatuses,
        ephemeralContainerStatuses,
        observedGeneration);
  }

  /** Returns a copy in which every container's status has been through {@code change}. */
  public PodStatus mapContainers(UnaryOperator<ContainerStatus> change) {
    return new PodStatus(
        phase,
        reason,
        conditions,
        podIp,
        initContainerStatuses.stream().map(change).toList(),
        containerStatuses.stream().map(change).toList(),
        ephemeralContainerStatuses.stream().map(change).toList(),
        observedGeneration);
  }
}

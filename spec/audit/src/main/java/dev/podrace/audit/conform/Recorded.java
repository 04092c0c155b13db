package dev.podrace.audit.conform;

import dev.podrace.audit.rule.WatchedContainer;
import dev.podrace.audit.rule.WatchedStatus;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.worker.StartError;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Puts a recorded status into the model's terms, leaving out what is not compared.
 *
 * <p>The runtime's own words for an exit (OOMKilled, StartError, ContainerCannotRun, Unknown) count
 * as Error, or as Completed with code 0, and CreateContainerConfigError counts as
 * CreateContainerError. Admission's reasons count as one, but for OutOfcpu, OutOfmemory and
 * Evicted.
 */
final class Recorded {
  /** What a real runtime says of an exit. The in-memory one goes by the code alone. */
  private static final Set<String> RUNTIME_REASONS =
      Set.of("OOMKilled", "StartError", "ContainerCannotRun", "Unknown");

  /** Reasons that come about in the same way as one that the model has. */
  private static final Map<String, String> ALIKE_WAITS =
      Map.of(
          "",
          "ContainerCreating",
          "CreateContainerConfigError",
          StartError.CREATE_CONTAINER.apiName(),
          "PreCreateHookError",
          StartError.CREATE_CONTAINER.apiName(),
          "RegistryUnavailable",
          StartError.IMAGE_PULL.apiName(),
          "SignatureValidationFailed",
          StartError.IMAGE_PULL.apiName());

  /** The refusals that the model does not tell apart, besides those that begin with OutOf. */
  private static final Set<String> ALIKE_REFUSALS =
      Set.of(
          "NodeName",
          "NodePorts",
          "TaintToleration",
          "NodeShutdown",
          "SysctlForbidden",
          "AppArmor",
          "TopologyAffinityError",
          "SMTAlignmentError",
          "PodOSNotSupported",
          "PodOSSelectorNodeLabelDoesNotMatch",
          "UnexpectedAdmissionError",
          "VolumeAttachmentLimitExceeded");

  private Recorded() {}

  static PodStatus status(WatchedStatus status, Map<String, Integer> uncounted) {
    Optional<PodPhase> phase =
        Stream.of(PodPhase.values())
            .filter(each -> each.apiName().equals(status.phase()))
            .findAny();
    Function<List<WatchedContainer>, List<ContainerStatus>> containers =
        all ->
            all.stream()
                .map(each -> container(each, uncounted.getOrDefault(each.name(), 0)))
                .toList();
    return new PodStatus(
        phase.orElse(PodPhase.PENDING),
        phase.isPresent() ? reason(status) : "the phase '" + status.phase() + "'",
        status.conditions().stream()
            .filter(each -> !each.type().equals(PodCondition.SCHEDULED))
            .map(Recorded::condition)
            .sorted(Comparator.comparing(PodCondition::type))
            .toList(),
        Optional.of("any").filter(any -> !status.podIp().isEmpty()),
        containers.apply(status.initContainerStatuses()),
        containers.apply(status.containerStatuses()));
  }

  private static String reason(WatchedStatus status) {
    String reason = status.reason();
    boolean alike =
        ALIKE_REFUSALS.contains(reason)
            || (reason.startsWith("OutOf") && !List.of("OutOfcpu", "OutOfmemory").contains(reason));
    return alike ? PodEvent.Reason.NODE_AFFINITY.apiName() : reason;
  }

  private static PodCondition condition(WatchedStatus.Condition condition) {
    boolean known = condition.isTrue() || condition.isFalse();
    return new PodCondition(
        condition.type(),
        condition.isTrue(),
        known ? condition.reason() : "the status '" + condition.status() + "'");
  }

  private static ContainerStatus container(WatchedContainer container, int uncounted) {
    return new ContainerStatus(
        container.name(),
        Optional.empty(),
        state(container.state()),
        state(container.lastState()) instanceof ContainerState.Terminated exit
            ? Optional.of(exit)
            : Optional.empty(),
        Boolean.TRUE.equals(container.started()),
        container.ready(),
        container.restartCount() - uncounted);
  }

  private static ContainerState state(WatchedContainer.State state) {
    String reason = state.reason();
    return switch (state.kind()) {
      case RUNNING -> new ContainerState.Running();
      case WAITING -> new ContainerState.Waiting(ALIKE_WAITS.getOrDefault(reason, reason));
      case NONE -> new ContainerState.Waiting("no state");
      case TERMINATED ->
          new ContainerState.Terminated(
              state.exitCode(),
              !RUNTIME_REASONS.contains(reason)
                  ? reason
                  : state.exitCode() == 0 ? "Completed" : "Error");
    };
  }
}

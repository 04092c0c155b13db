package dev.podrace.kube.node;

import static java.util.Objects.requireNonNullElse;

import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Resources;
import io.fabric8.kubernetes.api.model.ContainerStateBuilder;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatusBuilder;
import io.fabric8.kubernetes.api.model.PodConditionBuilder;
import io.fabric8.kubernetes.api.model.PodIP;
import io.fabric8.kubernetes.api.model.PodStatusBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirementsBuilder;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Converts between fabric8's statuses and the model's. {@link Stamps} adds times and messages. */
public final class StatusMapping {
  /** The API wants a runtime's name before a container's id, and in-memory ids have none. */
  private static final String IN_MEMORY = "podrace://";

  private static final String LOST = "ContainerStatusUnknown";

  private StatusMapping() {}

  /** Returns the status as the API spells it, with app containers sorted by name. */
  public static io.fabric8.kubernetes.api.model.PodStatus toApi(PodSpec spec, PodStatus status) {
    return new PodStatusBuilder()
        .withPhase(status.phase().apiName())
        .withReason(orNull(status.reason()))
        .withConditions(status.conditions().stream().map(StatusMapping::toApi).toList())
        .withPodIP(status.podIp().orElse(null))
        .withPodIPs(status.podIp().map(PodIP::new).stream().toList())
        .withInitContainerStatuses(
            status.initContainerStatuses().stream().map(each -> toApi(spec, each)).toList())
        .withContainerStatuses(
            status.containerStatuses().stream()
                .sorted(Comparator.comparing(ContainerStatus::name))
                .map(each -> toApi(spec, each))
                .toList())
        .withEphemeralContainerStatuses(
            status.ephemeralContainerStatuses().stream().map(each -> toApi(spec, each)).toList())
        .withObservedGeneration(
            status.observedGeneration() == 0 ? null : status.observedGeneration())
        .build();
  }

  /** Returns the amounts that are not zero, by the API's names. */
  public static Map<String, Quantity> toApi(Resources requests) {
    Map<String, Quantity> amounts = new TreeMap<>();
    if (requests.milliCpu() > 0) {
      amounts.put("cpu", quantity(requests.milliCpu(), 1000, "m", ""));
    }
    if (requests.memoryBytes() > 0) {
      amounts.put("memory", quantity(requests.memoryBytes(), 1024, "", "Ki", "Mi", "Gi"));
    }
    return amounts;
  }

  private static io.fabric8.kubernetes.api.model.PodCondition toApi(PodCondition condition) {
    return new PodConditionBuilder()
        .withType(condition.type())
        .withStatus(condition.status() ? "True" : "False")
        .withReason(orNull(condition.reason()))
        .build();
  }

  private static io.fabric8.kubernetes.api.model.ContainerStatus toApi(
      PodSpec spec, ContainerStatus status) {
    return new ContainerStatusBuilder()
        .withName(status.name())
        .withImage(spec.container(status.name()).map(Container::image).orElse(""))
        .withImageID("")
        .withContainerID(status.id().map(StatusMapping::toApi).orElse(null))
        .withState(toApi(status.state()))
        .withLastState(
            status
                .lastState()
                .map(StatusMapping::toApi)
                .orElseGet(io.fabric8.kubernetes.api.model.ContainerState::new))
        .withStarted(status.started())
        .withReady(status.ready())
        .withRestartCount(status.restartCount())
        .withAllocatedResources(toApi(status.requests().orElse(Resources.NONE)))
        .withResources(
            status
                .requests()
                .map(
                    inForce ->
                        new ResourceRequirementsBuilder().withRequests(toApi(inForce)).build())
                .orElse(null))
        .build();
  }

  private static String toApi(ContainerId id) {
    return id.value().contains("://") ? id.value() : IN_MEMORY + id.value();
  }

  private static io.fabric8.kubernetes.api.model.ContainerState toApi(ContainerState state) {
    ContainerStateBuilder built = new ContainerStateBuilder();
    if (state instanceof ContainerState.Waiting waiting) {
      built.withNewWaiting().withReason(waiting.reason()).endWaiting();
    } else if (state instanceof ContainerState.Terminated exit) {
      built.withNewTerminated().withExitCode(exit.exitCode()).withReason(exit.reason()).and();
    } else {
      built.withNewRunning().endRunning();
    }
    return built.build();
  }

  /**
   * Returns the model's view of a status. What {@link Stamps} added is dropped, so a status that
   * was written reads back the same.
   *
   * @param uid the pod's, or for a mirror pod its static pod's
   */
  public static PodStatus toModel(
      PodUid uid, PodSpec spec, io.fabric8.kubernetes.api.model.@Nullable PodStatus status) {
    if (status == null) {
      return PodStatus.UNREPORTED;
    }
    return new PodStatus(
        Arrays.stream(PodPhase.values())
            .filter(phase -> phase.apiName().equals(status.getPhase()))
            .findFirst()
            .orElse(PodPhase.PENDING),
        requireNonNullElse(status.getReason(), ""),
        status.getConditions().stream()
            .map(
                each ->
                    new PodCondition(
                        requireNonNullElse(each.getType(), ""),
                        "True".equals(each.getStatus()),
                        requireNonNullElse(each.getReason(), "")))
            .toList(),
        Optional.ofNullable(status.getPodIP()).filter(ip -> !ip.isEmpty()),
        inSpecOrder(uid, spec.initContainers(), status.getInitContainerStatuses()),
        inSpecOrder(uid, spec.containers(), status.getContainerStatuses()),
        inSpecOrder(uid, spec.ephemeralContainers(), status.getEphemeralContainerStatuses()),
        requireNonNullElse(status.getObservedGeneration(), 0L));
  }

  private static List<ContainerStatus> inSpecOrder(
      PodUid uid,
      List<Container> containers,
      List<io.fabric8.kubernetes.api.model.ContainerStatus> statuses) {
    return containers.stream()
        .flatMap(spec -> statuses.stream().filter(each -> spec.name().equals(each.getName())))
        .map(
            each ->
                new ContainerStatus(
                    each.getName(),
                    Optional.ofNullable(each.getContainerID())
                        .map(id -> id.startsWith(IN_MEMORY) ? id.substring(IN_MEMORY.length()) : id)
                        .map(id -> new ContainerId(uid, id)),
                    state(each.getState()),
                    Optional.ofNullable(each.getLastState())
                        .map(last -> last.getTerminated())
                        .map(StatusMapping::exit),
                    requireNonNullElse(each.getStarted(), false),
                    requireNonNullElse(each.getReady(), false),
                    requireNonNullElse(each.getRestartCount(), 0),
                    requests(each.getAllocatedResources())))
        .toList();
  }

  private static ContainerState state(
      io.fabric8.kubernetes.api.model.@Nullable ContainerState state) {
    if (state != null && state.getRunning() != null) {
      return new ContainerState.Running();
    }
    if (state != null && state.getTerminated() != null) {
      return exit(state.getTerminated());
    }
    return new ContainerState.Waiting(
        Optional.ofNullable(state)
            .map(each -> each.getWaiting())
            .map(waiting -> waiting.getReason())
            .orElse(""));
  }

  private static ContainerState.Terminated exit(ContainerStateTerminated exit) {
    int code = requireNonNullElse(exit.getExitCode(), 0);
    return new ContainerState.Terminated(
        code, requireNonNullElse(exit.getReason(), code == 0 ? "Completed" : "Error"));
  }

  static boolean wasLost(ContainerStateTerminated exit) {
    return LOST.equals(exit.getReason());
  }

  private static @Nullable String orNull(String text) {
    return text.isEmpty() ? null : text;
  }

  private static Quantity quantity(long amount, int step, String... units) {
    long left = amount;
    int unit = 0;
    for (; unit < units.length - 1 && left % step == 0; unit++) {
      left /= step;
    }
    return new Quantity(left + units[unit]);
  }

  private static Optional<Resources> requests(Map<String, Quantity> amounts) {
    Function<String, BigDecimal> amount =
        name -> amounts.getOrDefault(name, new Quantity("0")).getNumericalAmount();
    return Optional.of(
            new Resources(
                amount.apply("cpu").movePointRight(3).longValue(),
                amount.apply("memory").longValue()))
        .filter(any -> !amounts.isEmpty());
  }
}

package dev.podrace.junit.internal.pod;

import dev.podrace.kube.node.StatusMapping;
import dev.podrace.model.pod.Kill;
import dev.podrace.model.pod.PodSpec;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.HostIP;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives a status of the model the times, messages and addresses that a kubelet's has. */
record ServedStatus(Pod pod, PodSpec spec, dev.podrace.model.pod.PodStatus shown, Stamp stamp) {
  static final String LOST = "ContainerStatusUnknown";

  private static final String HOST_IP = "192.0.2.10";

  PodStatus build() {
    PodStatus status = StatusMapping.toApi(spec, shown);
    status.setQosClass(qosClass());
    status.setMessage(messageOfPod());
    if (Fact.isAccepted(shown)) {
      status.setStartTime(timeOf(Fact.ACCEPTED));
    }
    if (!status.getContainerStatuses().isEmpty()) {
      status.setHostIP(HOST_IP);
      status.setHostIPs(new ArrayList<>(List.of(new HostIP(HOST_IP))));
    }
    for (int i = 0; i < shown.conditions().size(); i++) {
      PodCondition condition = status.getConditions().get(i);
      condition.setLastTransitionTime(timeOf(Fact.turned(shown.conditions().get(i))));
      condition.setMessage(messageOf(condition));
    }
    status.getInitContainerStatuses().forEach(this::fill);
    status.getContainerStatuses().forEach(this::fill);
    status.getEphemeralContainerStatuses().forEach(this::fill);
    return status;
  }

  private void fill(ContainerStatus container) {
    String name = container.getName();
    ContainerState state = container.getState();
    if (container.getContainerID() != null) {
      container.setContainerID(idOf(name, container.getRestartCount()));
      container.setImageID("sha256:" + digest(container.getImage()));
    }
    if (state.getRunning() != null) {
      state.getRunning().setStartedAt(timeOf(Fact.started(name, container.getRestartCount())));
    } else if (state.getTerminated() != null) {
      fill(state.getTerminated(), name, container.getRestartCount());
    } else {
      state.getWaiting().setMessage(messageOf(container, state.getWaiting().getReason()));
    }
    ContainerStateTerminated last = container.getLastState().getTerminated();
    if (last != null) {
      fill(last, name, Fact.lastRunOf(shown.container(name).orElseThrow()));
    }
  }

  /** A kubelet knows no times of a container that it cannot find. */
  private void fill(ContainerStateTerminated exit, String container, int run) {
    if (LOST.equals(exit.getReason())) {
      exit.setMessage("The container could not be located when the pod was terminated");
    } else {
      exit.setContainerID(idOf(container, run));
      exit.setStartedAt(timeOf(Fact.started(container, run)));
      exit.setFinishedAt(timeOf(Fact.finished(container, run)));
    }
    if ("StartError".equals(exit.getReason())) {
      exit.setStartedAt(Instant.EPOCH.toString());
      exit.setMessage("failed to create containerd task: executable file not found in $PATH");
    }
  }

  private @Nullable String messageOf(ContainerStatus container, String reason) {
    String image = '"' + container.getImage() + '"';
    return switch (reason) {
      case "ContainerCreating", "PodInitializing" -> null;
      case "CrashLoopBackOff" ->
          "back-off 10s restarting failed container=%s pod=%s_%s(%s)"
              .formatted(
                  container.getName(),
                  pod.getMetadata().getName(),
                  pod.getMetadata().getNamespace(),
                  pod.getMetadata().getUid());
      case "ErrImagePull" -> "failed to pull and unpack image " + image + ": not found";
      case "ImagePullBackOff" -> "Back-off pulling image " + image;
      case "ErrImageNeverPull" ->
          "Container image " + image + " is not present with pull policy of Never";
      case "CreateContainerError" -> "failed to create container: context deadline exceeded";
      case "CreateContainerConfigError" -> "secret \"settings\" not found";
      case "InvalidImageName" ->
          "Failed to apply default image tag " + image + ": invalid reference format";
      case "PostStartHookError" -> "PostStartHook failed";
      default -> "failed to start container: context deadline exceeded";
    };
  }

  private @Nullable String messageOf(PodCondition condition) {
    return switch (Objects.toString(condition.getReason(), "")) {
      case "ContainersNotReady" ->
          "containers with unready status: "
              + names(
                  each -> !each.ready() && !isOrdinaryInit(each.name()),
                  shown.allContainerStatuses());
      case "ContainersNotInitialized" ->
          "containers with incomplete status: "
              + names(
                  each -> !(isOrdinaryInit(each.name()) ? each.hasSucceeded() : each.started()),
                  shown.initContainerStatuses());
      case "ReadinessGatesNotReady" ->
          spec.readinessGates().stream()
              .filter(gate -> !shown.isTrue(gate))
              .map(this::whyClosed)
              .collect(Collectors.joining(", "));
      case "Unschedulable" -> "0/1 nodes are available: 1 Insufficient cpu.";
      case "SchedulingGated" -> "Scheduling is blocked due to non-empty scheduling gates";
      case "TerminationByKubelet" -> messageOfPod();
      case "PreemptionByScheduler" ->
          "default-scheduler: preempting to accommodate a higher priority pod";
      case "EvictionByEvictionAPI" -> "Eviction API: evicting";
      case "DeletionByTaintManager" -> "Taint manager: deleting due to NoExecute taint";
      case "DeletionByPodGC" -> "PodGC: node no longer exists";
      default -> null;
    };
  }

  private @Nullable String messageOfPod() {
    return switch (shown.reason()) {
      case "" -> null;
      case "DeadlineExceeded" -> "Pod was active on the node longer than the specified deadline";
      case "Evicted" ->
          (shown.isTrue("DisruptionTarget") ? Kill.NODE_PRESSURE : Kill.STORAGE_LIMIT).message();
      case "Preempting" -> Kill.PREEMPTION.message();
      case "Terminated" -> Kill.SHUTDOWN.message();
      case "NodeShutdown" -> "Pod was rejected: Pod was rejected as the node is shutting down.";
      case "NodeAffinity", "NodePorts" ->
          "Pod was rejected: Predicate " + shown.reason() + " failed";
      default ->
          "Pod was rejected: Node didn't have enough resource: "
              + shown.reason().replace("OutOf", "");
    };
  }

  private String whyClosed(String gate) {
    return (shown.conditions().stream().anyMatch(each -> each.type().equals(gate))
            ? "the status of pod readiness gate \"%s\" is not \"True\", but False"
            : "corresponding condition of pod readiness gate \"%s\" does not exist.")
        .formatted(gate);
  }

  private boolean isOrdinaryInit(String container) {
    return spec.container(container).filter(spec::isOrdinaryInit).isPresent();
  }

  private static String names(
      Predicate<dev.podrace.model.pod.ContainerStatus> chosen,
      List<dev.podrace.model.pod.ContainerStatus> all) {
    return all.stream()
        .filter(chosen)
        .map(each -> each.name())
        .collect(Collectors.joining(" ", "[", "]"));
  }

  private String qosClass() {
    List<ResourceRequirements> all =
        Stream.of(pod.getSpec().getInitContainers(), pod.getSpec().getContainers())
            .flatMap(List::stream)
            .map(Container::getResources)
            .map(given -> Objects.requireNonNullElseGet(given, ResourceRequirements::new))
            .toList();
    boolean any = false;
    boolean fixed = true;
    for (ResourceRequirements each : all) {
      for (String resource : List.of("cpu", "memory")) {
        var limit = each.getLimits().get(resource);
        var request = each.getRequests().getOrDefault(resource, limit);
        any |= request != null;
        fixed &= limit != null && limit.equals(request);
      }
    }
    return fixed ? "Guaranteed" : any ? "Burstable" : "BestEffort";
  }

  private String timeOf(Fact fact) {
    return stamp.timeOf(fact).toString();
  }

  private String idOf(String container, int run) {
    return "containerd://" + digest(pod.getMetadata().getUid() + "/" + container + "/" + run);
  }

  private static String digest(String text) {
    UUID hash = UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8));
    return hash.toString().replace("-", "").repeat(2);
  }
}

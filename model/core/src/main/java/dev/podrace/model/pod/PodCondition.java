package dev.podrace.model.pod;

import java.util.List;

/** One condition of a pod. The type is spelt as in the API; the reason is empty if it has none. */
public record PodCondition(String type, boolean status, String reason) {
  public static final String SCHEDULED = "PodScheduled";
  public static final String READY_TO_START_CONTAINERS = "PodReadyToStartContainers";
  public static final String INITIALIZED = "Initialized";
  public static final String CONTAINERS_READY = "ContainersReady";
  public static final String READY = "Ready";
  public static final String DISRUPTION_TARGET = "DisruptionTarget";
  public static final String RESIZE_PENDING = "PodResizePending";
  public static final String RESIZE_IN_PROGRESS = "PodResizeInProgress";

  /** The types that go from a status when the kubelet writes one without them. */
  public static final List<String> OF_THE_KUBELET =
      List.of(
          SCHEDULED,
          READY_TO_START_CONTAINERS,
          INITIALIZED,
          CONTAINERS_READY,
          READY,
          RESIZE_PENDING,
          RESIZE_IN_PROGRESS);

  /** The kubelet's own mark on a pod that it has ended for the node's sake. */
  public static final PodCondition TERMINATED_BY_KUBELET =
      new PodCondition(DISRUPTION_TARGET, true, "TerminationByKubelet");
}

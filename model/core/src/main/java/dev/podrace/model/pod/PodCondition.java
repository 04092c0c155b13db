package dev.podrace.model.pod;

/** One condition of a pod. The type is spelt as in the API; the reason is empty if it has none. */
public record PodCondition(String type, boolean status, String reason) {
  public static final String SCHEDULED = "PodScheduled";
  public static final String READY_TO_START_CONTAINERS = "PodReadyToStartContainers";
  public static final String INITIALIZED = "Initialized";
  public static final String CONTAINERS_READY = "ContainersReady";
  public static final String READY = "Ready";
}

package dev.podrace.model.pod;

import java.util.Optional;

/** Something that the kubelet tells a pod's owner, about the pod or one of its containers. */
public record PodEvent(
    PodUid pod, PodName podName, Optional<String> container, Reason reason, String message) {
  /** Why an event was recorded. */
  public enum Reason {
    CREATED("Created", false),
    STARTED("Started", false),
    KILLING("Killing", false),
    SANDBOX_CHANGED("SandboxChanged", false),
    FAILED("Failed", true),
    BACK_OFF("BackOff", true),
    UNHEALTHY("Unhealthy", true),
    ERR_IMAGE_NEVER_PULL("ErrImageNeverPull", true),
    FAILED_POST_START_HOOK("FailedPostStartHook", true),
    FAILED_PRE_STOP_HOOK("FailedPreStopHook", true),
    DEADLINE_EXCEEDED("DeadlineExceeded", false),
    FAILED_CREATE_POD_SANDBOX("FailedCreatePodSandBox", true),
    FAILED_MOUNT("FailedMount", true),
    FAILED_SYNC("FailedSync", true),
    FAILED_KILL_POD("FailedKillPod", true),
    INSPECT_FAILED("InspectFailed", true),
    EVICTED("Evicted", true),
    PREEMPTING("Preempting", true),
    TERMINATED("Terminated", false),
    RESIZE_COMPLETED("ResizeCompleted", false),
    NODE_SHUTDOWN("NodeShutdown", true),
    OUT_OF_PODS("OutOfpods", true),
    OUT_OF_CPU("OutOfcpu", true),
    OUT_OF_MEMORY("OutOfmemory", true),
    NODE_AFFINITY("NodeAffinity", true),
    NODE_PORTS("NodePorts", true),
    TAINT_TOLERATION("TaintToleration", true),
    OS_LABEL("PodOSSelectorNodeLabelDoesNotMatch", true),
    OS_NOT_SUPPORTED("PodOSNotSupported", true),
    UNSUPPORTED("UnsupportedPodSpec", true);

    private final String apiName;
    private final boolean warning;

    Reason(String apiName, boolean warning) {
      this.apiName = apiName;
      this.warning = warning;
    }

    /** Returns the reason as the API spells it. */
    public String apiName() {
      return apiName;
    }

    /** Says whether the event's type is Warning, and not Normal. */
    public boolean isWarning() {
      return warning;
    }
  }
}

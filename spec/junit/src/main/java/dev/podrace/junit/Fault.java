package dev.podrace.junit;

import dev.podrace.spec.fault.Disturbance;
import java.util.Collection;
import java.util.List;

/**
 * What may happen to a pod, or to the controller under test. Each occurrence counts against the
 * budget.
 */
public enum Fault {
  /** A container exits with 1. */
  CRASH(Disturbance.CRASH),
  /**
   * A container that is restarted exits with 1 in up to five runs in a row. For {@link
   * PodHistories}.
   */
  CRASH_LOOP(Disturbance.CRASH_LOOP),
  /** An app container or a sidecar exits with 0. Left alone, it runs until it is stopped. */
  CLEAN_EXIT(Disturbance.CLEAN_EXIT),
  /** A startup, readiness or liveness probe starts to fail. */
  PROBE_FAILURE(Disturbance.PROBE_FAILURE),
  /** A readiness probe passes again. */
  READINESS_RECOVERY(Disturbance.READINESS_RECOVERY),
  /** Someone deletes the pod, with its grace period. */
  DELETION(Disturbance.DELETION),
  /** Someone deletes the pod with no grace, so that its object goes while it may still run. */
  FORCE_DELETION(Disturbance.FORCE_DELETION),
  /** A container ignores its stop signal, and is killed with 137. */
  IGNORED_STOP(Disturbance.IGNORED_STOP),
  /** The pod's sandbox dies. */
  SANDBOX_LOSS(Disturbance.SANDBOX_LOSS),
  /** The kubelet restarts. */
  KUBELET_RESTART(Disturbance.KUBELET_RESTART),
  /** A network set-up or teardown fails, or the creation or start of a container. */
  RUNTIME_FAILURE(Disturbance.RUNTIME_FAULT),
  /** A container's image is neither on the node nor in the registry, for good. */
  MISSING_IMAGE(Disturbance.MISSING_IMAGE),
  /** A postStart or preStop hook fails. */
  HOOK_FAILURE(Disturbance.HOOK_FAILURE),
  /** The pod's readiness gates, which start out closed, all open or all close. */
  GATE_CHANGE(Disturbance.GATE_CHANGE),
  /** A container dies of its stop signal, with 143. */
  DEATH_BY_SIGNAL(Disturbance.DEATH_BY_SIGNAL),
  /** A container ends as {@code OOMKilled}: with 137, or with 0 if only a child was killed. */
  OOM_KILL(Disturbance.OOM_KILL, Disturbance.OOM_KILL_OF_A_CHILD),
  /** A container cannot be started, and ends as {@code StartError} with 128. */
  START_ERROR(Disturbance.START_ERROR),
  /** The kubelet evicts the pod, for node pressure or for a storage limit of its own. */
  EVICTION(Disturbance.NODE_PRESSURE, Disturbance.STORAGE_LIMIT),
  /** The scheduler or the kubelet ends the pod to make room for another. */
  PREEMPTION(Disturbance.SCHEDULER_PREEMPTION, Disturbance.KUBELET_PREEMPTION),
  /** The Eviction API or a taint marks the pod and deletes it. An eviction may be given up. */
  DRAIN(Disturbance.API_EVICTION, Disturbance.ABANDONED_EVICTION, Disturbance.TAINT_EVICTION),
  /** The node shuts down gracefully. */
  NODE_SHUTDOWN(Disturbance.NODE_SHUTDOWN),
  /** The node reboots. */
  NODE_REBOOT(Disturbance.NODE_REBOOT),
  /** The node is silent, so that the pod turns unready, and is back or has its pods collected. */
  NODE_LOSS(Disturbance.NODE_LOSS),
  /** The kubelet refuses the pod when it arrives, or after a restart while it runs. */
  ADMISSION_REJECTION(Disturbance.ADMISSION_REJECTION),
  /** No node fits the pod, for a while or for good. */
  UNSCHEDULABLE(Disturbance.UNSCHEDULABLE),
  /** What a container's environment refers to is late, or missing. */
  CONFIG_ERROR(Disturbance.LATE_CONFIG, Disturbance.MISSING_CONFIG),
  /** Someone adds an ephemeral container. For {@link PodHistories}. */
  DEBUGGING(Disturbance.DEBUGGING),
  /** Someone doubles the requests of the running pod. For {@link PodHistories}. */
  RESIZE(Disturbance.RESIZE),
  /**
   * A call on the API server fails. A write may take effect all the same. For {@link
   * Interleavings}.
   */
  API_FAILURE,
  /** The controller is cut off between two calls, and starts afresh. For {@link Interleavings}. */
  CONTROLLER_RESTART,
  /**
   * The Operator SDK takes somebody else's change for the echo of its own next write, and wakes
   * nobody. Its release 5.3.2 does that when the write names no resourceVersion. For {@link
   * Interleavings}.
   */
  SWALLOWED_EVENT,
  /**
   * The Operator SDK adds its finalizer to an object that has just been deleted, and so creates it
   * again with no spec. Its release 5.3.2 does that unless the kind's definition requires a spec.
   * For {@link Interleavings}.
   */
  REVIVAL;

  @SuppressWarnings("ImmutableEnumChecker") // It is made by List.of.
  private final List<Disturbance> onNode;

  Fault(Disturbance... onNode) {
    this.onNode = List.of(onNode);
  }

  static List<Disturbance> onNode(Collection<Fault> faults) {
    return faults.stream().flatMap(fault -> fault.onNode.stream()).toList();
  }
}

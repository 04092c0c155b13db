package dev.podrace.junit;

import dev.podrace.spec.fault.Disturbance;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What may happen to a pod, or to the controller under test. Each occurrence counts against the
 * budget.
 */
public enum Fault {
  /** A container exits with 1. */
  CRASH(Disturbance.CRASH),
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
  /**
   * A call on the API server fails. A write may take effect all the same. For {@link
   * Interleavings}.
   */
  API_FAILURE(null),
  /** The controller is cut off between two calls, and starts afresh. For {@link Interleavings}. */
  CONTROLLER_RESTART(null);

  private final @Nullable Disturbance onNode;

  Fault(@Nullable Disturbance onNode) {
    this.onNode = onNode;
  }

  static List<Disturbance> onNode(Collection<Fault> faults) {
    return faults.stream().map(fault -> fault.onNode).filter(Objects::nonNull).toList();
  }
}

package dev.podrace.model.controlplane.installer;

import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodStatus;

/**
 * A node's static pod, as its mirror pod shows it.
 *
 * @param revision 0 if the pod is missing, or its label is not a revision
 */
public record Member(Health health, int revision) {
  /** The label that holds a pod's revision. */
  public static final String REVISION = "revision";

  /** A member that has no mirror pod. */
  public static final Member MISSING = new Member(Health.PENDING, 0);

  /** Whether a member serves. */
  public enum Health {
    READY,
    PENDING,
    FAILED
  }

  /** The decision of what a mirror pod's status means. */
  @FunctionalInterface
  public interface HealthCheck {
    /** Judges a status. It must be pure. */
    Health of(PodStatus status);
  }

  /** The shipped {@link HealthCheck}. A pod that has exited serves nobody, whatever Ready says. */
  public static Health healthOf(PodStatus status) {
    return switch (status.phase()) {
      case RUNNING -> status.isReady() ? Health.READY : Health.PENDING;
      case PENDING, SUCCEEDED -> Health.PENDING;
      case FAILED -> Health.FAILED;
    };
  }

  /** Returns the revision in a pod's label, or 0. */
  public static int revisionOf(Pod pod) {
    String label = pod.manifest().labels().getOrDefault(REVISION, "");
    return label.matches("[0-9]{1,9}") ? Integer.parseInt(label) : 0;
  }

  boolean isReady() {
    return health == Health.READY;
  }
}

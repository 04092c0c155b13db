package dev.podrace.example.operator;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.readiness.Readiness;

/** Two ways to decide whether a pod serves. */
public final class Availability {
  private Availability() {}

  /** Wrong: a pod in a crash loop is Running too. A test that sets the phase by hand passes. */
  public static boolean naive(Pod pod) {
    return pod.getStatus() != null && "Running".equals(pod.getStatus().getPhase());
  }

  /** A pod that is being deleted stays Ready while it shuts down, so that counts too. */
  public static boolean correct(Pod pod) {
    return Readiness.isPodReady(pod) && !pod.isMarkedForDeletion();
  }
}

package dev.podrace.audit.rule;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a pod's spec that the watch rules need.
 *
 * @param activeDeadlineSeconds 0 if there is none
 */
public record WatchedSpec(
    String nodeName,
    String restartPolicy,
    boolean hostNetwork,
    long terminationGracePeriodSeconds,
    long activeDeadlineSeconds,
    boolean hasReadinessGates,
    List<Container> initContainers,
    List<Container> containers) {
  /** Copies the lists. */
  public WatchedSpec {
    initContainers = List.copyOf(initContainers);
    containers = List.copyOf(containers);
  }

  /** Returns the init containers, then the app containers. */
  public List<Container> allContainers() {
    List<Container> all = new ArrayList<>(initContainers);
    all.addAll(containers);
    return all;
  }

  /**
   * An init or app container.
   *
   * @param restartPolicy its own, which overrides the pod's
   * @param restartingResources the requests and limits whose change takes a restart, as text
   */
  public record Container(
      String name,
      boolean init,
      String image,
      String restartPolicy,
      boolean hasRestartPolicyRules,
      @Nullable Probe readinessProbe,
      @Nullable Probe startupProbe,
      @Nullable Probe livenessProbe,
      String restartingResources) {
    /** Says whether this is an init container that runs beside the app. */
    public boolean isSidecar() {
      return init && restartPolicy.equals("Always");
    }

    /** Says whether this is an init container that must finish before the next one starts. */
    public boolean isOrdinaryInit() {
      return init && !isSidecar();
    }
  }

  /** A probe's timing, with the API's defaults. */
  public record Probe(
      int initialDelaySeconds,
      int periodSeconds,
      int timeoutSeconds,
      int successThreshold,
      int failureThreshold) {}
}

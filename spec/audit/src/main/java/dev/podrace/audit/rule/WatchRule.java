package dev.podrace.audit.rule;

import java.util.Locale;

/**
 * What a watch is held to. A rule that the explorer checks too has the same name there; its form
 * here asks only what still holds when updates are skipped.
 */
public enum WatchRule {
  TERMINAL_IS_NOT_READY("A pod with a terminal phase has neither Ready nor ContainersReady true."),
  TERMINAL_MEANS_STOPPED("A pod with a terminal phase shows no running container."),
  OUTCOME_IS_OBSERVED("No app container of a Succeeded pod shows an exit code other than 0."),
  READY_MATCHES_CONTAINERS(
      "Ready needs ContainersReady, which agrees with the app containers and sidecars; such a"
          + " container is ready only if it runs and has started."),
  INIT_BEFORE_APP(
      "A container runs only after the init containers ahead of it have succeeded and the sidecars"
          + " ahead of it have run, and Initialized agrees with that."),
  HISTORY_IS_KEPT(
      "A terminal phase never changes. Unless the pod is a mirror pod, no restart count falls, no"
          + " exit that the policy makes final is taken back, and a finished pod keeps its IP."),
  NEVER_MEANS_ONCE(
      "Under the restart policy Never, no container but a sidecar runs a second time. Nor does an ephemeral container, under any policy."),
  ENDED_POD_IS_TERMINAL(
      "A pod that has the reason of an eviction, a shutdown, a deadline or a refusal has a terminal phase."),
  PHASE_MATCHES_CONTAINERS(
      "A pod whose containers all run is not Pending, and one whose containers have all ended for good turns terminal."),
  STATUS_IS_THE_PODS_OWN("A mirror pod shows no container of another version of its static pod."),
  ADDRESS_OUTLIVES_POD("The IP of a pod whose sandbox has stopped does not vanish and return."),
  READY_POD_HAS_AN_ADDRESS("Off the host network, a pod does not stay Ready with no IP."),
  DEAD_CONTAINER_RESTARTS(
      "A container that is due for a restart is started, or says why it waits."),
  POD_ENDS_IN_TIME(
      "A pod does not outlast its deletion's deadline, or its active deadline, by much more than a grace period."),
  READINESS_RETURNS(
      "A running container with no probe turns ready, and so does a pod with no gate whose containers are ready."),
  FAILED_PROBE_HAS_EFFECT("Enough failures in a row make a container unready, or have it killed."),
  ADDRESS_HAS_ONE_POD(
      "Off the host network, two running pods do not show one IP for "
          + Addresses.LONG_SECONDS
          + " s or more."),
  SHORTEST_GRACE_COUNTS(
      "When a deletion's grace period is shortened, no container outlives the new deadline by more"
          + " than "
          + ShortenedGrace.SLACK_SECONDS
          + " s."),
  NO_SANDBOX_WARNING_AFTER_DELETE(
      "No FailedCreatePodSandBox event comes more than "
          + SandboxWarnings.SLACK_SECONDS
          + " s after its pod's deletion was asked for."),
  FAILED_PROBE_IS_REPORTED(
      "A probe that keeps a running container unready, or has it killed, leaves an Unhealthy"
          + " event."),
  VERDICTS_ARE_EARNED(
      "A container is not ready before its readiness probe's initial delay is over."),
  UNREADY_HAS_A_CAUSE(
      "A running container does not stop being started, nor turn unready for a moment with no"
          + " failed probe."),
  KUBELET_COULD_PUBLISH(
      "With --conform: our kubelet could have published the pod's statuses, in their order.");

  private final String statement;

  WatchRule(String statement) {
    this.statement = statement;
  }

  /** Returns the name that findings carry. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Returns the rule in a sentence. */
  public String statement() {
    return statement;
  }
}

package dev.podrace.spec.node;

import dev.podrace.explorer.Allowance;

/** What may go wrong on a node. Each applies to every pod and container that it can. */
public enum Disturbance {
  DELETION("a deletion"),
  FORCE_DELETION("a force deletion"),
  HURRIED_DELETION("a second deletion, with 1 s of grace"),
  FINALIZER_REMOVAL("a finalizer removed"),
  GATE_CHANGE("the readiness gates opening or closing"),
  NAMESAKE("the pod force-deleted and created again under its name"),
  MANIFEST_REMOVAL("a manifest removed"),
  MANIFEST_WRITE("a manifest put back or edited"),
  MIRROR_DELETION("a mirror pod deleted"),
  CLEAN_EXIT("a container exiting with 0"),
  CRASH("a container exiting with 1"),
  PROBE_FAILURE("a probe starting to fail"),
  READINESS_RECOVERY("a readiness probe passing again"),
  IGNORED_STOP("a container ignoring its stop signal"),
  HOOK_FAILURE("a hook failing"),
  HOOK_OVERRUN("a preStop hook using up the grace period"),
  ABSENT_IMAGE("an image that has to be pulled"),
  /** No pod runs then, so it is for scenarios with no rules. */
  MISSING_IMAGE("an image that is nowhere to be had"),
  SANDBOX_LOSS("a sandbox dying"),
  KUBELET_RESTART("a kubelet restart"),
  RUNTIME_OUTAGE("a runtime outage, during which the health watchdogs run"),
  SET_UP_FAULT("a failed network set-up"),
  IP_LOOK_UP_OUTAGE("address look-ups failing for ever"),
  RUNTIME_FAULT("a failed network set-up or teardown, or creation or start of a container"),
  FAILED_CALL("a failed call on any port, with or without effect");

  final String bound;

  Disturbance(String bound) {
    this.bound = bound;
  }

  void addTo(ExploredNode node, Allowance limit) {
    switch (this) {
      case KUBELET_RESTART ->
          node.disturbance(Cast.MACHINE, "the kubelet restarts", node.kubelet::restart, limit);
      case NAMESAKE -> new PodDisturbances(node, node.pods.get(0), limit).add(this);
      case RUNTIME_OUTAGE -> RuntimeOutage.addTo(node, limit);
      case SET_UP_FAULT -> Faults.setUp(node, limit);
      case IP_LOOK_UP_OUTAGE -> Faults.lookUpsForEver(node, limit);
      case RUNTIME_FAULT -> Faults.thatShow(node, limit);
      case FAILED_CALL -> Faults.anyCall(node, limit);
      default -> node.pods.forEach(pod -> new PodDisturbances(node, pod, limit).add(this));
    }
  }
}

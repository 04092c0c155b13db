package dev.podrace.spec.fault;

import dev.podrace.explorer.Allowance;
import dev.podrace.spec.world.Cast;
import dev.podrace.spec.world.ExploredNode;

/** What may go wrong on a node. Each applies to every pod and container that it can. */
public enum Disturbance {
  DELETION("a deletion"),
  FORCE_DELETION("a force deletion"),
  HURRIED_DELETION("a second deletion, with 1 s of grace"),
  FINALIZER_REMOVAL("a finalizer removed"),
  GATE_CHANGE("the readiness gates opening or closing"),
  IMAGE_UPDATE("the containers given a new image"),
  DEADLINE_UPDATE("an active deadline set on a pod that had none"),
  NAMESAKE("the pod force-deleted and created again under its name"),
  MANIFEST_REMOVAL("a manifest removed"),
  MANIFEST_WRITE("a manifest put back or edited"),
  MANIFEST_EDIT("a manifest edited to its next version"),
  MIRROR_DELETION("a mirror pod deleted"),
  POD_CREATION("a further pod bound to the node"),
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
  CONTAINER_REMOVAL("a container removed by someone else, running or not"),
  DEAD_CONTAINER_REMOVAL("a pod's dead containers removed by someone else"),
  POD_REMOVAL("a pod's sandbox and containers removed by someone else"),
  KUBELET_RESTART("a kubelet restart"),
  NODE_REBOOT("a reboot of the node"),
  WATCH_LAG("the watch of pods standing still for a while"),
  API_OUTAGE("an outage of the API server"),
  RUNTIME_OUTAGE("a runtime outage, during which the health watchdogs run"),
  SET_UP_FAULT("a failed network set-up"),
  IP_LOOK_UP_OUTAGE("address look-ups failing for ever"),
  RUNTIME_FAULT("a failed network set-up or teardown, or creation or start of a container"),
  STOP_FAULT("a failed stop of a container"),
  REMOVAL_FAULT("a failed removal of a container"),
  TEAR_DOWN_FAULT("a failed network teardown"),
  VOLUME_FAULT("a failed call on the volume driver, with or without effect"),
  FAILED_CALL("a failed call on any port, with or without effect");

  public final String bound;

  Disturbance(String bound) {
    this.bound = bound;
  }

  public void addTo(ExploredNode node, Allowance limit) {
    switch (this) {
      case KUBELET_RESTART ->
          node.disturbance(Cast.MACHINE, "the kubelet restarts", node.kubelet::restart, limit);
      case NODE_REBOOT ->
          node.disturbance(Cast.MACHINE, Removals.REBOOT, new Removals(node)::reboot, limit);
      case WATCH_LAG -> ApiTrouble.watchLags(node, limit);
      case API_OUTAGE -> ApiTrouble.outage(node, limit, () -> true, () -> {});
      case POD_CREATION ->
          node.laterPods.forEach(
              pod ->
                  node.disturbance(
                      Cast.USER,
                      "create " + pod.uid(),
                      () -> node.api.proxy().createPod(pod.manifest()),
                      limit,
                      node.model.allowance(1)));
      case STOP_FAULT ->
          Faults.of(node, "a stop fails", node.engine.calls("beginStopContainer"), limit);
      case REMOVAL_FAULT ->
          Faults.of(node, "a removal fails", node.engine.calls("removeContainer"), limit);
      case TEAR_DOWN_FAULT ->
          Faults.of(node, "a teardown fails", node.network.calls("tearDownPod"), limit);
      case VOLUME_FAULT -> Faults.onVolumeDriver(node, limit);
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

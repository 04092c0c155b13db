package dev.podrace.spec.fault;

import static dev.podrace.spec.fault.ContainerTarget.inContainers;
import static dev.podrace.spec.fault.PodTarget.byUser;

import dev.podrace.explorer.Allowance;
import dev.podrace.model.control.NodeStrains;
import dev.podrace.model.decision.Disruptions;
import dev.podrace.model.memory.HookRun;
import dev.podrace.model.memory.ImageHost;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.PullPolicy;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.Cast;
import dev.podrace.spec.world.ExploredNode;
import java.time.Duration;

/** What may go wrong on a node. Each applies to every pod and container that it can. */
@SuppressWarnings("ImmutableEnumChecker") // The sources have no state.
public enum Disturbance {
  DELETION("a deletion", byUser("delete", PodTarget::isInApi, PodTarget::delete)),
  FORCE_DELETION(
      "a force deletion", byUser("force-delete", PodTarget::isInApi, PodTarget::forceDelete)),
  HURRIED_DELETION(
      "a second deletion, with 1 s of grace",
      byUser("hurry the deletion of", PodTarget::isInApi, PodTarget::hurryDeletion)),
  FINALIZER_REMOVAL(
      "a finalizer removed",
      byUser("remove the finalizers of", PodTarget::isInApi, PodTarget::removeFinalizers)),
  GATE_CHANGE(
      "the readiness gates opening or closing",
      byUser("flip the readiness gates of", any -> true, PodTarget::flipGates)),
  IMAGE_UPDATE(
      "the containers given a new image",
      byUser("update the images of", PodTarget::isInApi, PodTarget::updateImages)),
  DEADLINE_UPDATE(
      "an active deadline set on a pod that had none",
      byUser(
          "set the deadline of",
          pod -> !pod.isStatic() && pod.spec().activeDeadline().isEmpty(),
          it -> it.edit(spec -> spec.withActiveDeadline(Duration.ofMinutes(1))))),
  NAMESAKE(
      "the pod force-deleted and created again under its name",
      (node, limit) ->
          byUser("replace", node.pods.get(0)::equals, PodTarget::replaceByNamesake)
              .addTo(node, limit)),
  MANIFEST_REMOVAL(
      "a manifest removed",
      byUser("remove the manifest of", Pod::isStatic, PodTarget::removeManifest)),
  MANIFEST_WRITE(
      "a manifest put back or edited",
      byUser("write the manifest of", Pod::isStatic, PodTarget::writeManifest)),
  MANIFEST_EDIT(
      "a manifest edited to its next version",
      byUser("edit the manifest into", Pod::isStatic, PodTarget::editManifest)),
  MIRROR_DELETION(
      "a mirror pod deleted",
      byUser("delete the mirror pod of", Pod::isStatic, PodTarget::deleteMirror)),
  POD_CREATION(
      "a further pod bound to the node",
      (node, limit) ->
          node.laterPods.forEach(
              pod ->
                  node.disturbance(
                      Cast.USER,
                      "create " + pod.uid(),
                      () -> node.api.proxy().createPod(pod.manifest()),
                      limit,
                      node.model.allowance(1)))),
  CLEAN_EXIT(
      "a container exiting with 0",
      inContainers("exit 0", ContainerTarget::isLongRunning, it -> it.exit(0))),
  CRASH("a container exiting with 1", inContainers("exit 1", any -> true, it -> it.exit(1))),
  CRASH_LOOP(
      "a container exiting with 1 in up to " + CrashLoop.RUNS + " runs in a row", CrashLoop::addTo),
  DEATH_BY_SIGNAL(
      "a container dying of its stop signal, with 143",
      inContainers("exit 143", any -> true, it -> it.onceSignalled(() -> it.exit(143)))),
  OOM_KILL(
      "a container killed for memory",
      inContainers("run out of memory", any -> true, it -> it.runOutOfMemory(137))),
  OOM_KILL_OF_A_CHILD(
      "a container exiting with 0 after a child was killed for memory",
      inContainers(
          "lose a child for memory", ContainerTarget::isLongRunning, it -> it.runOutOfMemory(0))),
  START_ERROR("a container that cannot be started", Faults::startError),
  LATE_CONFIG("a Secret that is late", Faults.misconfigured(/* forGood= */ false)),
  /** The container never runs then, so it is for scenarios with no rules. */
  MISSING_CONFIG("a Secret that is missing for good", Faults.misconfigured(/* forGood= */ true)),
  NODE_PRESSURE(
      "node pressure",
      PodTarget.each(
          Cast.MACHINE,
          "exhaust the node through",
          any -> true,
          it -> it.strain(NodeStrains::exhaust))),
  STORAGE_LIMIT("a pod over its own storage limit", NodeTrouble::storageLimit),
  KUBELET_PREEMPTION(
      "a critical pod needing the room",
      PodTarget.each(
          Cast.SYNC_LOOP, "make room in place of", pod -> !pod.isCritical(), PodTarget::preempt)),
  NODE_SHUTDOWN("a graceful shutdown of the node", NodeTrouble::shutdown),
  ADMISSION_REJECTION("a rejection at admission, also after a restart", NodeTrouble::rejection),
  SCHEDULER_PREEMPTION(
      "preemption by the scheduler",
      ControlPlaneDisruptions.deleting("preempt", Disruptions.PREEMPTED)),
  API_EVICTION(
      "an eviction through the API",
      ControlPlaneDisruptions.deleting("evict", Disruptions.EVICTED)),
  ABANDONED_EVICTION(
      "an eviction that marks the pod and deletes nothing", ControlPlaneDisruptions.abandoned()),
  TAINT_EVICTION(
      "a NoExecute taint",
      ControlPlaneDisruptions.deleting("taint the node of", Disruptions.TAINTED)),
  NODE_LOSS(
      "the node lost, for a while or until its pods are collected",
      ControlPlaneDisruptions::nodeLoss),
  UNSCHEDULABLE("no node fitting a pod", Scheduling::unschedulable),
  DEBUGGING("an ephemeral container", NodeTrouble::debugging),
  RESIZE("a resize", NodeTrouble::resizing),
  PROBE_FAILURE("a probe starting to fail", ContainerTarget::failingProbes),
  READINESS_RECOVERY(
      "a readiness probe passing again",
      inContainers(
          "pass readiness",
          it -> it.container().has(ProbeType.READINESS),
          it -> it.setProbeResult(ProbeType.READINESS, true))),
  IGNORED_STOP(
      "a container ignoring its stop signal",
      inContainers(
          "ignore the stop signal",
          ContainerTarget::isLongRunning,
          ContainerTarget::ignoreStopSignal)),
  HOOK_FAILURE(
      "a hook failing",
      inContainers(
          "fail the hook",
          it -> !it.container().hooks().isEmpty(),
          it -> it.endHook(HookRun.Fate.FAILS))),
  HOOK_OVERRUN(
      "a preStop hook using up the grace period",
      inContainers(
          "hang in the hook",
          it -> it.container().has(HookType.PRE_STOP),
          it -> it.endHook(HookRun.Fate.HANGS))),
  ENDLESS_HOOK(
      "a postStart hook that never ends",
      inContainers(
          "stay in the hook",
          it -> it.container().has(HookType.POST_START),
          it -> it.endHook(HookRun.Fate.NEVER_ENDS))),
  ABSENT_IMAGE(
      "an image that has to be pulled",
      inContainers(
          "lack the image",
          it -> it.container().pullPolicy() != PullPolicy.NEVER,
          it -> it.lackImage(ImageHost.Whereabouts.IN_THE_REGISTRY))),
  /** No pod runs then, so it is for scenarios with no rules. */
  MISSING_IMAGE(
      "an image that is nowhere to be had",
      inContainers(
          "miss the image", any -> true, it -> it.lackImage(ImageHost.Whereabouts.NOWHERE))),
  SANDBOX_LOSS(
      "a sandbox dying",
      PodTarget.each(Cast.MACHINE, "kill the sandbox of", any -> true, PodTarget::killSandbox)),
  CONTAINER_REMOVAL(
      "a container removed by someone else, running or not",
      (node, limit) ->
          ContainerTarget.allOf(node)
              .forEach(
                  it ->
                      node.disturbance(
                          Cast.USER,
                          "remove the container " + it.container().name() + " of " + it.pod().uid(),
                          () ->
                              new Removals(node)
                                  .newestInstance(it.pod().uid(), it.container().name()),
                          limit))),
  DEAD_CONTAINER_REMOVAL(
      "a pod's dead containers removed by someone else",
      byUser(
          "remove the dead containers of",
          any -> true,
          it -> new Removals(it.node()).deadContainers(it.pod().uid()))),
  POD_REMOVAL(
      "a pod's sandbox and containers removed by someone else",
      byUser(
          "remove the sandbox of",
          any -> true,
          it -> new Removals(it.node()).wholePod(it.pod().uid()))),
  KUBELET_RESTART(
      "a kubelet restart",
      (node, limit) ->
          node.disturbance(Cast.MACHINE, "the kubelet restarts", node.kubelet::restart, limit)),
  NODE_REBOOT(
      "a reboot of the node",
      (node, limit) ->
          node.disturbance(Cast.MACHINE, Removals.REBOOT, new Removals(node)::reboot, limit)),
  WATCH_LAG("the watch of pods standing still for a while", ApiTrouble::watchLags),
  API_OUTAGE(
      "an outage of the API server",
      (node, limit) -> ApiTrouble.outage(node, limit, () -> true, () -> {})),
  RUNTIME_OUTAGE("a runtime outage, during which the health watchdogs run", RuntimeOutage::addTo),
  SET_UP_FAULT("a failed network set-up", Faults::setUp),
  IP_LOOK_UP_OUTAGE("address look-ups failing for ever", Faults::lookUpsForEver),
  RUNTIME_FAULT(
      "a failed network set-up or teardown, or creation or start of a container", Faults::thatShow),
  STOP_FAULT(
      "a failed stop of a container",
      Faults.of("a stop fails", Calls.to(ProcessHost::beginStopContainer))),
  REMOVAL_FAULT(
      "a failed removal of a container",
      Faults.of("a removal fails", Calls.to(ProcessHost::removeContainer))),
  TEAR_DOWN_FAULT(
      "a failed network teardown",
      Faults.of("a teardown fails", Calls.to(NetworkPlugin::tearDownPod))),
  VOLUME_FAULT(
      "a failed call on the volume driver, with or without effect", Faults::onVolumeDriver),
  FAILED_CALL("a failed call on any port, with or without effect", Faults::anyCall);

  /** Adds the steps of a kind of disturbance to a node. */
  @FunctionalInterface
  public interface Source {
    /** They draw on {@code limit}. */
    void addTo(ExploredNode node, Allowance limit);
  }

  /** The words with which a result's bounds list it. */
  public final String bound;

  private final Source source;

  Disturbance(String bound, Source source) {
    this.bound = bound;
    this.source = source;
  }

  /** Lets it happen on a node, within a limit. */
  public void addTo(ExploredNode node, Allowance limit) {
    source.addTo(node, limit);
  }
}

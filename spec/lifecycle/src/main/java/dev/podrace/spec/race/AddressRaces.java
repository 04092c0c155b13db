package dev.podrace.spec.race;

import static dev.podrace.spec.fault.Disturbance.DELETION;
import static dev.podrace.spec.fault.Disturbance.FORCE_DELETION;
import static dev.podrace.spec.fault.Disturbance.NAMESAKE;
import static dev.podrace.spec.fault.Disturbance.SET_UP_FAULT;
import static dev.podrace.spec.fault.Disturbance.TEAR_DOWN_FAULT;

import dev.podrace.explorer.Register;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.port.PortException;
import dev.podrace.model.port.SandboxInfo;
import dev.podrace.spec.rule.Goals;
import dev.podrace.spec.rule.NetworkRules;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Grain;
import java.util.List;
import java.util.Optional;

/** Races that leak a pod's address, or take it from a pod that needs it. */
final class AddressRaces {

  private AddressRaces() {}

  static List<Race> all() {
    return List.of(ipLeakFailedRollback(), lateDelHitsNewPod(), sandboxGcDuringAdd());
  }

  static Race ipLeakFailedRollback() {
    Races.Entry entry =
        new Races.Entry(
            "ip-leak-failed-rollback",
            "Each failed sandbox takes an IP with it",
            "containerd/containerd",
            List.of(5768, 5904, 12130),
            "The plug-in allocates an IP, and the set-up then times out. The runtime rolls"
                + " back, but the teardown fails too, and it drops the sandbox all the same. Nothing"
                + " records that a teardown is owed, and the retry takes another IP.",
            "A sandbox is recorded before its set-up, and stays listed until a teardown has"
                + " succeeded.");
    NodeScenario shipped =
        new NodeScenario("The pod web has just been bound to the node.")
            .pod(Pods.web())
            .with(Grain.ATOMIC_STATUS_WRITE)
            .allow(1, SET_UP_FAULT)
            .allow(1, TEAR_DOWN_FAULT)
            .goals(Goals.fails("the rollback fails", Calls.to(NetworkPlugin::tearDownPod)))
            .goals(Goals::podRunsAgain);
    return Races.onNode(
        entry, NetworkRules.ADDRESS_HAS_A_SANDBOX, shipped, AddressRaces::dropsAFailedSandbox);
  }

  static Race lateDelHitsNewPod() {
    Races.Entry entry =
        new Races.Entry(
            "late-del-hits-new-pod",
            "The teardown of an old pod takes its namesake's network",
            List.of(44100),
            "A pod is force-deleted and made again under its name on the same node. The new"
                + " sandbox is set up while the old one is still stopping. The plug-in keys its state"
                + " by the pod's name, so the old pod's teardown removes the new pod's interface.",
            "The plug-in keys everything by the sandbox's id.");
    NodeScenario shipped =
        new NodeScenario("The pod web runs.")
            .coarse()
            .pod(Pods.web())
            .fromRunningPods()
            .allow(1, NAMESAKE)
            .goals(
                Goals.sees(
                    "the old sandbox is torn down after the new one was set up",
                    Calls.to(NetworkPlugin::tearDownPod),
                    (node, before) -> before.get(node.network).held().size() == 2));
    return Races.onNode(
        entry, NetworkRules.NETWORK_WHILE_RUNNING, shipped, AddressRaces::keysByName);
  }

  static Race sandboxGcDuringAdd() {
    Races.Entry entry =
        new Races.Entry(
            "sandbox-gc-during-add",
            "A sandbox is collected in the middle of its set-up, and its IP leaks",
            List.of(86944),
            "A network set-up is slow, and the pod is deleted meanwhile. The garbage collector"
                + " finds a deleted pod's sandbox with no container, tears down what is not there yet,"
                + " and removes it. The set-up then completes, and no teardown ever follows.",
            "A pod's sandboxes and dead containers are collected by its own worker, so never"
                + " during one of its calls.");
    NodeScenario shipped =
        new NodeScenario("The pod web has just been bound to the node.")
            .pod(Pods.web())
            .allow(1, DELETION, FORCE_DELETION)
            .goals(Goals::deletionLandsInSetUp)
            .goals(Goals::podIsCleanedUp);
    return Races.onNode(
        entry,
        NetworkRules.DEAD_SANDBOX_FREES_ADDRESS,
        shipped,
        AddressRaces::collectsBehindTheWorker);
  }

  private static void dropsAFailedSandbox(ExploredNode node) {
    node.seams.replace(
        ContainerRuntime::runPodSandbox,
        (runtime, pod, attempt) -> {
          try {
            return runtime.runPodSandbox(pod, attempt);
          } catch (PortException failure) {
            Lists.last(runtime.listPodSandboxes(pod.uid()), any -> true)
                .ifPresent(sandbox -> runtime.removePodSandbox(sandbox.id()));
            throw failure;
          }
        });
  }

  private static void keysByName(ExploredNode node) {
    String name = "interfaces by pod name";
    Register<Optional<SandboxId>> latest =
        node.model.register(name, Optional.<SandboxId>empty()).proxy();
    node.seams.replaceVoid(
        NetworkPlugin::setUpPod,
        (plugin, sandbox, networkNamespace) -> {
          plugin.setUpPod(sandbox, networkNamespace);
          latest.set(Optional.of(sandbox));
        });
    node.seams.replaceVoid(
        NetworkPlugin::tearDownPod,
        (plugin, sandbox, networkNamespace) -> {
          plugin.tearDownPod(latest.get().orElseThrow(), Optional.empty());
        });
    node.narrate(
        name,
        step ->
            step.event().reply() instanceof Optional<?> found
                ? "asks for a teardown, and the plug-in finds "
                    + found.orElseThrow()
                    + " under the pod's name"
                : "");
  }

  private static void collectsBehindTheWorker(ExploredNode node) {
    PodUid pod = node.pods.get(0).uid();
    Runnable collect =
        () -> {
          ContainerRuntime runtime = node.parts().ports().runtime();
          if (node.workers.proxy().isPodTerminationRequested(pod)
              && runtime.listContainers(pod).isEmpty()) {
            for (SandboxInfo sandbox : runtime.listPodSandboxes(pod)) {
              runtime.stopPodSandbox(sandbox.id());
              runtime.removePodSandbox(sandbox.id());
            }
          }
        };
    node.actor("sandbox GC", "sandbox GC", collect).periodic().atomic();
  }
}

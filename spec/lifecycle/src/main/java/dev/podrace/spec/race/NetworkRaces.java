package dev.podrace.spec.race;

import dev.podrace.model.memory.EngineState;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.network.NetworkReadiness;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.port.PortException;
import dev.podrace.model.port.SandboxStatus;
import dev.podrace.model.shim.SandboxEngine;
import dev.podrace.spec.fault.Disturbance;
import dev.podrace.spec.rule.Goals;
import dev.podrace.spec.rule.NetworkRules;
import dev.podrace.spec.rule.ProgressRules;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Substitute;
import java.util.List;
import java.util.Optional;

/** Races between the relist, the runtime shim and the network plug-in. */
final class NetworkRaces {
  private NetworkRaces() {}

  static Race relistDuringNetworkSetup() {
    Races.Entry entry =
        new Races.Entry(
            "relist-during-network-setup",
            "A relist asks for a pod's IP before its network is set up",
            List.of(42735, 43879, 46823),
            "A pod's worker first starts a sandbox, then has the network plug-in give it an interface and an IP."
                + " Meanwhile the relist, which polls the runtime every second, sees a running sandbox and asks"
                + " the plug-in for its IP. There is no interface yet, so a healthy pod logs a network error.",
            "The runtime keeps a flag for each sandbox, set before the sandbox starts. While it says that set-up"
                + " is unfinished, the answer is \"no IP\" and the plug-in is not asked.");
    NodeScenario shipped =
        new NodeScenario("The pod web has just been bound to the node.")
            .pod(Pods.web())
            .allow(1, Disturbance.SET_UP_FAULT, Disturbance.KUBELET_RESTART)
            .goals(Goals::relistLandsInSetUp)
            .goals(Goals::podBecomesReady);
    Substitute keepsNoFlag =
        node -> node.seams.replaceVoid(NetworkReadiness::set, (readiness, sandbox, ready) -> {});
    return Races.onNode(entry, NetworkRules.NO_IP_QUERY_DURING_SET_UP, shipped, keepsNoFlag);
  }

  static Race emptyNetnsWithoutError() {
    Races.Entry entry =
        new Races.Entry(
            "empty-netns-without-error",
            "The network plug-in is sent into a namespace with an empty path",
            List.of(46823, 44991),
            "A sandbox's process dies just after the relist has seen it run. The look-up of its network namespace"
                + " hides the failure and returns an empty path, which the plug-in then tries to enter.",
            "The look-up fails, and each caller decides: set-up fails, a status has no IP, tear-down goes ahead.");
    NodeScenario shipped =
        new NodeScenario("The pod web runs.")
            .pod(Pods.web())
            .fromRunningPods()
            .allow(1, Disturbance.SANDBOX_LOSS)
            .allow(1, Disturbance.CRASH)
            .goals(
                node ->
                    node.model.mustSee(
                        "a relist looks for a namespace that is gone",
                        Calls.to(ProcessHost::networkNamespace),
                        (event, before) -> event.failed() && event.actor().equals("relist")));
    Substitute hidesTheFailure =
        node ->
            node.seams.replace(
                SandboxEngine::networkNamespace,
                (engine, sandbox) -> {
                  try {
                    return engine.networkNamespace(sandbox);
                  } catch (PortException e) {
                    return "";
                  }
                });
    return Races.onNode(entry, NetworkRules.NAMESPACE_IS_USABLE, shipped, hidesTheFailure);
  }

  static Race teardownWithoutNetns() {
    Races.Entry entry =
        new Races.Entry(
            "teardown-without-netns",
            "A dead sandbox keeps its IP for ever",
            List.of(46823),
            "A sandbox dies while it holds an IP, and its network namespace goes with it. Tear-down insists on a"
                + " namespace, so it gives up before the plug-in is called. Every retry fails in the same way.",
            "Tear-down goes ahead without a namespace, as the CNI specification allows.");
    NodeScenario shipped =
        new NodeScenario("The pod web runs.")
            .pod(Pods.web())
            .fromRunningPods()
            .allow(1, Disturbance.SANDBOX_LOSS)
            .allow(1, Disturbance.KUBELET_RESTART, Disturbance.SET_UP_FAULT)
            .goals(
                node ->
                    node.model.mustSee(
                        "a sandbox is torn down with no namespace",
                        Calls.to(NetworkPlugin::tearDownPod),
                        (event, before) -> event.call().argument(1, Optional.class).isEmpty()));
    Substitute insistsOnANamespace =
        node ->
            node.seams.replaceVoid(
                NetworkPlugin::tearDownPod,
                (plugin, sandbox, networkNamespace) -> {
                  if (networkNamespace.isEmpty()) {
                    throw new PortException("cannot tear down a sandbox that has no namespace");
                  }
                  plugin.tearDownPod(sandbox, networkNamespace);
                });
    return Races.onNode(
        entry, NetworkRules.DEAD_SANDBOX_FREES_ADDRESS, shipped, insistsOnANamespace);
  }

  static Race ipErrorBlocksStatus() {
    Races.Entry entry =
        new Races.Entry(
            "ip-error-blocks-status",
            "A pod's status freezes because its IP cannot be read",
            List.of(43879, 46823),
            "When the look-up of a pod's IP fails, the whole inspection of the pod fails with it. The relist"
                + " caches the error, the worker skips its sync, and the API goes on showing a container that has"
                + " exited as running.",
            "An IP that cannot be read is left out of an otherwise whole inspection, and the pod's status keeps the last one.");
    NodeScenario shipped =
        new NodeScenario("The pod web runs, with the restart policy Never.")
            .pod(Pods.web(PodSpec.of(Pods.APP).withRestartPolicy(RestartPolicy.NEVER)))
            .fromRunningPods()
            .allow(1, Disturbance.IP_LOOK_UP_OUTAGE)
            .allow(1, Disturbance.CLEAN_EXIT, Disturbance.CRASH, Disturbance.DELETION)
            .goals(
                node ->
                    node.model.mustSee(
                        "an address cannot be read after its container has exited",
                        Calls.to(NetworkPlugin::podIp),
                        (event, before) ->
                            event.failed()
                                && before.get(node.engine).containers().stream()
                                    .noneMatch(EngineState.Instance::isRunning)));
    return Races.onNode(
        entry, ProgressRules.STATUS_REACHES_API, shipped, NetworkRaces::passesTheErrorUp);
  }

  private static void passesTheErrorUp(ExploredNode node) {
    node.seams.replace(
        ContainerRuntime::podSandboxStatus,
        (runtime, sandbox) -> {
          Optional<SandboxStatus> status = runtime.podSandboxStatus(sandbox);
          if (status.filter(SandboxStatus::lacksAddress).isPresent()
              && !node.readiness.proxy().isKnownNotReady(sandbox)) {
            throw new PortException("cannot read the sandbox's address");
          }
          return status;
        });
  }
}

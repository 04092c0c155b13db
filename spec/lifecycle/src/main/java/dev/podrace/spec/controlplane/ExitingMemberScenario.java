package dev.podrace.spec.controlplane;

import dev.podrace.explorer.Model;
import dev.podrace.explorer.State;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.controlplane.installer.Installer;
import dev.podrace.model.controlplane.installer.NodeStatus;
import dev.podrace.model.controlplane.installer.SyncRollout;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.port.ApiServer;
import dev.podrace.spec.fault.Disturbance;
import dev.podrace.spec.rule.NeedRules;
import dev.podrace.spec.rule.NodeRules;
import dev.podrace.spec.rule.StatusRules;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.world.Bound;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Scenario;
import dev.podrace.spec.world.World;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A member exits under the shipped kubelet, while a rollout has one node to go.
 *
 * @param tearsStatus whether the kubelet writes a terminal phase before its conditions
 */
public record ExitingMemberScenario(boolean tearsStatus, InstallerVariant variant)
    implements Scenario {
  private static final int BUDGET = 2;
  private static final PodManifest MEMBER = StandInNodes.member("node-1", 2);
  private static final PodStatus HELD_UP = StandInNodes.STARTING.withPhase(PodPhase.PENDING, "");

  @Override
  public World build(Effort effort) {
    NodeScenario.Built built = nodeOne().buildNode(effort);
    Model model = built.world().model();
    Rig<Installer> rig = new Rig<>(model, "installer", effort, BUDGET);
    // Node 3 holds the rollout back until the search begins, when node 1's pod has come to run.
    InstallerSetup setup =
        new InstallerSetup(
            rig,
            variant,
            List.of(
                NodeStatus.at("node-1", 2), NodeStatus.at("node-2", 1), NodeStatus.at("node-3", 2)),
            start -> {
              start.mirror("node-2", 1, StandInNodes.READY);
              start.mirror("node-3", 2, HELD_UP);
            },
            Map.of("node-1", built.node().api));

    StandInNodes plane = new StandInNodes(setup.standIns.proxy());
    rig.bystander("node-2", () -> plane.advance("node-2"));
    rig.once(
        "node-3",
        "node-3's member turns ready",
        () -> plane.change("node-3", HELD_UP, StandInNodes.READY));
    rig.mayFail(setup.standIns.calls("getPod"), setup.standIns.calls("createPod"));
    rig.story.leaveOthersTo(built.world().narrator());
    if (rig.expectsGoals()) {
      requireGoals(model, setup);
    }
    World own =
        rig.world(
            built.world().setting(),
            () -> {},
            List.of(
                "node-1's disturbances and the installer's share one budget",
                "three members: node-1 has the kubelet, and the other nodes are stand-ins",
                "calls about node-1's pod do not fail"));
    return new World(
        model, own.setting(), Lists.concat(built.world().bounds(), own.bounds()), own.narrator());
  }

  private NodeScenario nodeOne() {
    NodeScenario node =
        new NodeScenario(
                "Three nodes each run an etcd member as a static pod. Revision 2 has reached node-1"
                    + " and node-3. The installer will go on to node-2 once node-3's member is"
                    + " ready. The kubelet in this run is node-1's.")
            .staticPod(MEMBER)
            .fromRunningPods()
            .allow(BUDGET, Disturbance.CLEAN_EXIT);
    if (!tearsStatus) {
      return node;
    }
    return node.substitute(ExitingMemberScenario::tearTerminalWrites)
        .with(NodeRules.waiving(StatusRules.TERMINAL_IS_NOT_READY))
        .with(NodeRules.waiving(StatusRules.READY_MATCHES_CONTAINERS))
        .with(NodeRules.waiving(NeedRules.STATUS_WRITE_IS_NEEDED))
        .with(
            Bound.given(
                "a torn write, which is two writes and shows an exited pod as Ready, breaks those three by definition"));
  }

  private static void tearTerminalWrites(ExploredNode node) {
    node.seams.replace(
        ApiServer::patchStatus,
        (api, name, uid, status) -> {
          if (status.phase().isTerminal()) {
            api.getPod(name)
                .map(old -> status.withConditions(old.status().conditions()))
                .ifPresent(half -> api.patchStatus(name, uid, half));
          }
          return api.patchStatus(name, uid, status);
        });
  }

  private void requireGoals(Model model, InstallerSetup setup) {
    Function<State, PodStatus> member =
        state -> setup.member(state, "node-1").map(Pod::status).orElse(PodStatus.UNREPORTED);
    model.mustSee(
        "the installer reads a member that has succeeded" + (tearsStatus ? " and is Ready" : ""),
        setup.calls("getPod").and(call -> call.arguments().contains(MEMBER.name())),
        (event, before) ->
            event.actor().equals(Rig.actorOf(new SyncRollout()))
                && member.apply(before).phase() == PodPhase.SUCCEEDED
                && member.apply(before).isReady() == tearsStatus);
    model.mustSee(
        "a member exits just after the installer has looked",
        setup.calls("createPod"),
        (event, before) -> member.apply(before).phase() == PodPhase.SUCCEEDED);
    model.mustReach("the rollout finishes", state -> setup.status(state).isRolledOut());
  }
}

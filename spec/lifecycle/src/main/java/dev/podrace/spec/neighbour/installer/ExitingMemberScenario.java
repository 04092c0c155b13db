package dev.podrace.spec.neighbour.installer;

import dev.podrace.explorer.Event;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.State;
import dev.podrace.explorer.Step;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.controlplane.installer.Installer;
import dev.podrace.model.controlplane.installer.NodeStatus;
import dev.podrace.model.controlplane.installer.OperatorStatus;
import dev.podrace.model.controlplane.installer.SyncRollout;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ApiServer;
import dev.podrace.spec.fault.Disturbance;
import dev.podrace.spec.neighbour.Rig;
import dev.podrace.spec.rule.StatusRules;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Narrator;
import dev.podrace.spec.world.Scenario;
import dev.podrace.spec.world.World;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * A member exits under the shipped kubelet, while a rollout has one node to go.
 *
 * @param tearsStatus whether the kubelet writes a terminal phase before its conditions
 */
record ExitingMemberScenario(boolean tearsStatus, InstallerSetup.Substitutes substitutes)
    implements Scenario {
  private static final int BUDGET = 2;
  private static final PodManifest MEMBER = ControlPlane.member("node-1", 2);
  private static final PodStatus HELD_UP = ControlPlane.STARTING.withPhase(PodPhase.PENDING, "");

  @Override
  public World build(Effort effort) {
    NodeScenario.Built built = nodeOne().buildNode(effort);
    Model model = built.world().model();
    Rig<Installer> rig = new Rig<>(model, "installer", effort, BUDGET);
    // Node 3 holds the rollout back until the search begins, when node 1's pod has come to run.
    ClusterPods pods =
        new ClusterPods(
            ClusterPods.serverOfStandIns(
                model,
                start -> {
                  start.mirror("node-2", 1, ControlPlane.READY);
                  start.mirror("node-3", 2, HELD_UP);
                }),
            Map.of(MEMBER.name(), built.node().api));
    List<NodeStatus> nodes =
        List.of(NodeStatus.at("node-1", 2), NodeStatus.at("node-2", 1), NodeStatus.at("node-3", 2));
    InstallerSetup setup =
        new InstallerSetup(
            rig, effort.concurrency(), pods, new OperatorStatus(1, 2, nodes), substitutes);

    ControlPlane plane = new ControlPlane(pods.standIns().proxy());
    rig.bystander("node-2", () -> plane.advance("node-2"));
    rig.once(
        "node-3",
        "node-3's member turns ready",
        () -> plane.change("node-3", HELD_UP, ControlPlane.READY));
    rig.callsFail(
        pods.standIns().calls("getPod").or(setup.operator.calls("get")),
        pods.standIns().calls("createPod").or(setup.operator.calls("apply")));
    rig.restarts(() -> {});
    if (rig.expectsGoals()) {
      requireGoals(model, pods, setup);
    }

    List<String> bounds =
        List.of(
            "node-1's disturbances and the installer's share one budget",
            "three members: node-1 has the kubelet, and the other nodes are stand-ins",
            "calls about node-1's pod do not fail");
    return new World(
        model,
        built.world().setting(),
        Lists.concat(built.world().bounds(), rig.bounds(bounds)),
        new Both(rig, setup.story, built.world().narrator()));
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
        .waive(StatusRules.TERMINAL_IS_NOT_READY)
        .waive(StatusRules.READY_MATCHES_CONTAINERS)
        .bound("a torn write, which shows an exited pod as Ready, breaks those two by definition");
  }

  private static void tearTerminalWrites(ExploredNode node) {
    node.decorators.replace(
        ApiServer.class,
        "patchStatus",
        (api, call, whole) -> {
          PodName name = call.argument(0, PodName.class);
          PodStatus status = call.argument(2, PodStatus.class);
          if (status.phase().isTerminal()) {
            api.getPod(name)
                .map(old -> status.withConditions(old.status().conditions()))
                .ifPresent(half -> api.patchStatus(name, call.argument(1, PodUid.class), half));
          }
          return whole.get();
        });
  }

  private void requireGoals(Model model, ClusterPods pods, InstallerSetup setup) {
    Function<State, PodStatus> member =
        state -> pods.get(state, MEMBER.name()).map(Pod::status).orElse(PodStatus.UNREPORTED);
    model.mustSee(
        "the installer reads a member that has succeeded" + (tearsStatus ? " and is Ready" : ""),
        pods.calls("getPod").and(call -> call.arguments().contains(MEMBER.name())),
        (event, before) ->
            event.actor().equals(Rig.actorOf(new SyncRollout()))
                && member.apply(before).phase() == PodPhase.SUCCEEDED
                && member.apply(before).isReady() == tearsStatus);
    model.mustSee(
        "a member exits just after the installer has looked",
        pods.calls("createPod"),
        (event, before) -> member.apply(before).phase() == PodPhase.SUCCEEDED);
    model.mustReach("the rollout finishes", state -> state.get(setup.operator).isRolledOut());
  }

  /** Lets each narrator tell of its own actors. */
  private record Both(Rig<?> rig, Narrator installer, Narrator node) implements Narrator {
    @Override
    public Optional<String> tell(Step step) {
      return narratorOf(step.event().actor()).tell(step);
    }

    @Override
    public String laneOf(String actor) {
      return narratorOf(actor).laneOf(actor);
    }

    @Override
    public List<String> describe(State state) {
      return installer.describe(state);
    }

    @Override
    public Optional<String> partyOf(Event event) {
      return narratorOf(event.actor()).partyOf(event);
    }

    private Narrator narratorOf(String actor) {
      return rig.laneOf(actor).isPresent() ? installer : node;
    }
  }
}

package dev.podrace.spec.neighbour.installer;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.Shared;
import dev.podrace.model.controlplane.installer.Installer;
import dev.podrace.model.controlplane.installer.NodeStatus;
import dev.podrace.model.controlplane.installer.OperatorStatus;
import dev.podrace.model.memory.InMemoryApiServer;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.port.ApiServer;
import dev.podrace.spec.neighbour.Rig;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.Scenario;
import dev.podrace.spec.world.World;
import java.util.List;
import java.util.Map;

/** A revision is rolled out to members that falter, by an installer whose cache lags. */
record RolloutScenario(InstallerSetup.Substitutes substitutes) implements Scenario {
  private static final int BUDGET = 2;
  private static final List<String> NODES = List.of("node-1", "node-2");

  @Override
  public World build(Effort effort) {
    Rig<Installer> rig = new Rig<>("installer", effort, BUDGET);
    Model model = rig.model();
    Shared<ApiServer, InMemoryApiServer.Contents> api =
        ClusterPods.serverOfStandIns(
            model, start -> NODES.forEach(node -> start.mirror(node, 1, ControlPlane.READY)));
    OperatorStatus status =
        new OperatorStatus(1, 2, NODES.stream().map(node -> NodeStatus.at(node, 1)).toList());
    InstallerSetup setup =
        new InstallerSetup(
            rig, effort.concurrency(), new ClusterPods(api, Map.of()), status, substitutes);

    ControlPlane plane = new ControlPlane(api.proxy());
    NODES.forEach(node -> rig.bystander(node, () -> plane.advance(node)));
    rig.once(
        "node-2",
        "node-2's member is unready for a while",
        () -> plane.change("node-2", ControlPlane.READY, ControlPlane.STARTING));
    rig.once(
        "node-1",
        "node-1's member fails before it is ready",
        () -> plane.change("node-1", ControlPlane.STARTING, ControlPlane.FAILED));
    rig.once("node-1", "node-1's installer pod fails", () -> plane.failInstaller("node-1"));
    rig.once("user", "revision 3 is published", () -> setup.operator.proxy().publishRevision(3));
    rig.callsFail(
        api.calls("getPod").or(setup.operator.calls("get")),
        api.calls("createPod")
            .or(setup.operator.calls("apply"))
            .or(api.calls("deletePod").and(RolloutScenario::isOfInstallerPod)));
    rig.restarts(() -> {});

    if (rig.expectsGoals()) {
      model.mustReach("the rollout finishes", state -> state.get(setup.operator).isRolledOut());
      model.mustSee(
          "the installer runs while its cache lacks its own write",
          setup.cache.calls("snapshot"),
          (event, before) ->
              before
                  .get(setup.cache)
                  .copy()
                  .filter(copy -> !copy.nodes().equals(before.get(setup.operator).nodes()))
                  .isPresent());
      model.mustReach(
          "an unready member goes first",
          state ->
              state
                  .get(setup.operator)
                  .nodes()
                  .containsAll(List.of(NodeStatus.at("node-1", 1), NodeStatus.at("node-2", 2))));
      model.mustReach(
          "a revision fails on a node",
          state ->
              state.get(setup.operator).nodes().stream().anyMatch(n -> n.lastFailedRevision() > 0));
    }
    return new World(
        model,
        "Two nodes each run a ready etcd member at revision 1. Revision 2 is to be rolled out,"
            + " by an installer pod on one node after another.",
        rig.bounds(
            List.of(
                "two members",
                "the nodes are stand-ins, which run an installer pod, swap the static pod and see it"
                    + " turn ready, each in one step")),
        setup.story);
  }

  private static boolean isOfInstallerPod(Call call) {
    return call.argument(0, PodName.class).name().startsWith("installer-");
  }
}

package dev.podrace.spec.controlplane;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.Model;
import dev.podrace.model.api.Patch;
import dev.podrace.model.api.Target;
import dev.podrace.model.controlplane.installer.Installer;
import dev.podrace.model.controlplane.installer.NodeStatus;
import dev.podrace.model.controlplane.installer.OperatorStatus;
import dev.podrace.model.pod.PodName;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.Scenario;
import dev.podrace.spec.world.World;
import java.util.List;
import java.util.Map;

/** A revision is rolled out to members that falter, by an installer whose cache lags. */
public record RolloutScenario(InstallerVariant variant) implements Scenario {
  private static final int BUDGET = 2;
  private static final List<String> NODES = List.of("node-1", "node-2");

  @Override
  public World build(Effort effort) {
    Rig<Installer> rig = new Rig<>("installer", effort, BUDGET);
    Model model = rig.model;
    InstallerSetup setup =
        new InstallerSetup(
            rig,
            variant,
            NODES.stream().map(node -> NodeStatus.at(node, 1)).toList(),
            start -> NODES.forEach(node -> start.mirror(node, 1, StandInNodes.READY)),
            Map.of());

    StandInNodes plane = new StandInNodes(setup.standIns.proxy());
    NODES.forEach(node -> rig.bystander(node, () -> plane.advance(node)));
    rig.once(
        "node-2",
        "node-2's member is unready for a while",
        () -> plane.change("node-2", StandInNodes.READY, StandInNodes.STARTING));
    rig.once(
        "node-1",
        "node-1's member fails before it is ready",
        () -> plane.change("node-1", StandInNodes.STARTING, StandInNodes.FAILED));
    rig.once("node-1", "node-1's installer pod fails", () -> plane.failInstaller("node-1"));
    rig.once(
        "user",
        "revision 3 is published",
        () -> setup.operator.proxy().patch(Target.of(OperatorStatus.NAME), new Publish(3)));
    rig.story.words(Publish.class, publish -> "revision " + publish.revision());
    rig.story.say(Rig.patches(setup.operator, Publish.class), "publishes %2$s");
    rig.mayFail(
        setup.calls("getPod"),
        setup
            .calls("createPod")
            .or(setup.calls("deletePod").and(RolloutScenario::isOfInstallerPod)));

    if (rig.expectsGoals()) {
      model.mustReach("the rollout finishes", state -> setup.status(state).isRolledOut());
      model.mustSee(
          "the installer runs while its cache lacks its own write",
          setup.cache.calls("snapshot"),
          (event, before) ->
              before
                  .get(setup.cache)
                  .copy()
                  .filter(copy -> !copy.nodes().equals(setup.status(before).nodes()))
                  .isPresent());
      model.mustReach(
          "an unready member goes first",
          state ->
              setup
                  .status(state)
                  .nodes()
                  .containsAll(List.of(NodeStatus.at("node-1", 1), NodeStatus.at("node-2", 2))));
      model.mustReach(
          "a revision fails on a node",
          state -> setup.status(state).nodes().stream().anyMatch(n -> n.lastFailedRevision() > 0));
    }
    return rig.world(
        "Two nodes each run a ready etcd member at revision 1. Revision 2 is to be rolled out,"
            + " by an installer pod on one node after another.",
        () -> {},
        List.of(
            "two members",
            "the nodes are stand-ins, which run an installer pod, swap the static pod and see it"
                + " turn ready, each in one step"));
  }

  private record Publish(int revision) implements Patch<OperatorStatus> {
    @Override
    public OperatorStatus applyTo(OperatorStatus status) {
      return new OperatorStatus(status.version(), revision, status.nodes());
    }
  }

  private static boolean isOfInstallerPod(Call call) {
    return call.argument(0, PodName.class).name().startsWith("installer-");
  }
}

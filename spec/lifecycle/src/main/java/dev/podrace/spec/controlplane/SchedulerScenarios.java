package dev.podrace.spec.controlplane;

import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.Target;
import dev.podrace.model.api.View;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.controlplane.scheduler.AntiAffinityTerm;
import dev.podrace.model.controlplane.scheduler.LabelSelector;
import dev.podrace.model.controlplane.scheduler.NodeChoice;
import dev.podrace.model.controlplane.scheduler.NodeInfo;
import dev.podrace.model.controlplane.scheduler.Placement;
import dev.podrace.model.controlplane.scheduler.PodInfo;
import dev.podrace.model.controlplane.scheduler.RetryUnschedulable;
import dev.podrace.model.controlplane.scheduler.Scheduler;
import dev.podrace.model.controlplane.scheduler.SchedulerCache;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.World;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The clusters in which a scheduler is checked. A pod's UID is its name.
 *
 * @param cache wraps the cache, inside its atomic step
 */
public record SchedulerScenarios(Placement placement, UnaryOperator<SchedulerCache> cache) {
  public static final SchedulerScenarios SHIPPED =
      new SchedulerScenarios(NodeChoice::choose, UnaryOperator.identity());

  private static final String ZONE = "topology.kubernetes.io/zone";

  /** Replicas that want a zone each arrive, while the node of the first is deleted. */
  public World zones(Effort effort) {
    AntiAffinityTerm apart = new AntiAffinityTerm(LabelSelector.of("app", "db"), List.of(), ZONE);
    PodInfo first = pod("db-0", "db").avoiding(apart).on("node-1");
    PodInfo second = pod("db-1", "db").avoiding(apart);
    PodInfo third = pod("db-2", "db").avoiding(apart);
    List<Node> nodes =
        List.of(
            Node.of("node-1").withLabel(ZONE, "a"),
            Node.of("node-2").withLabel(ZONE, "a"),
            Node.of("node-3").withLabel(ZONE, "b"));
    Rig<Scheduler> rig = new Rig<>("scheduler", effort, 3);
    SchedulerSetup setup = new SchedulerSetup(rig, nodes, List.of(first), this, List.of());
    View<PodInfo> pods = setup.pods.proxy();
    rig.once("user", "node-1 is deleted", () -> deleteFirstNode(setup));
    rig.once("user", "db-1 is created", () -> pods.create(second));
    rig.once("user", "db-2 is created", () -> pods.create(third));
    rig.once("user", "db-1 is deleted", () -> pods.delete(second.target(), Deletion.NOW));
    if (rig.expectsGoals()) {
      rig.model.mustReach(
          "a replica takes the zone of the deleted node",
          state -> state.get(setup.pods).list().contains(third.on("node-2")));
      rig.model.mustSee(
          "an assumed pod keeps another out of its zone",
          setup.refusals,
          (event, before) -> before.get(setup.pods).list().containsAll(List.of(second, third)));
      rig.model.mustSee(
          "a binding is repeated after one that took effect",
          setup.binds,
          (event, before) ->
              event.call().arguments().contains(second.target())
                  && before.get(setup.pods).list().contains(second.on("node-3")));
      rig.model.mustSee(
          "a pod is deleted while it is assumed",
          setup.cache.calls("forgetPod"),
          (event, before) -> true);
    }
    return setup.world(
        "Zone a has node-1 and node-2, and zone b has node-3. No two db pods may share a zone,"
            + " and db-0 runs on node-1.",
        List.of("three nodes and three pods"));
  }

  /** A node is deleted and comes back, while its pod changes and a pod that it repels arrives. */
  public World returningNode(Effort effort) {
    Node node = Node.of("node-1");
    PodInfo resident =
        pod("db-0", "db")
            .avoiding(
                new AntiAffinityTerm(LabelSelector.of("app", "web"), List.of(), Node.HOSTNAME))
            .on(node.name());
    PodInfo visitor = pod("web-0", "web");
    Rig<Scheduler> rig = new Rig<>("scheduler", effort, 4);
    SchedulerSetup setup =
        new SchedulerSetup(
            rig, List.of(node), List.of(resident), this, List.of(new RetryUnschedulable()));
    View<PodInfo> pods = setup.pods.proxy();
    rig.once("user", "node-1 is deleted", () -> deleteFirstNode(setup));
    rig.once("user", "node-1 is created again", () -> setup.nodes.proxy().create(node));
    rig.once("user", "db-0 is updated", () -> pods.update(resident.withLabel("role", "main")));
    rig.once("user", "db-0 is deleted", () -> pods.delete(resident.target(), Deletion.NOW));
    rig.once("user", "web-0 is created", () -> pods.create(visitor));
    if (rig.expectsGoals()) {
      for (String late : List.of("putPod", "removePod", "putNode")) {
        rig.model.mustSee(
            late + " reaches an entry that has pods and no node",
            setup.cache.calls(late),
            (event, before) -> {
              NodeInfo entry = before.get(setup.cache).get(node.name());
              return entry != null && entry.node().isEmpty();
            });
      }
      rig.model.mustReach(
          "web-0 gets the node once db-0 has left",
          state -> state.get(setup.pods).list().contains(visitor.on(node.name())));
    }
    return setup.world(
        "The only node, node-1, runs db-0, which allows no web pod on its node.",
        List.of(
            "one node and two pods",
            "the periodic retry of unschedulable pods is off, so that a lost wake-up shows"));
  }

  private static void deleteFirstNode(SchedulerSetup setup) {
    setup.nodes.proxy().delete(Target.of(Name.of("node-1")), Deletion.NOW);
  }

  private static PodInfo pod(String name, String app) {
    return PodInfo.of(new PodUid(name), PodName.of(name)).withLabel("app", app);
  }
}

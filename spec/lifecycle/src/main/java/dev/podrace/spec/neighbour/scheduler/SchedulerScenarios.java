package dev.podrace.spec.neighbour.scheduler;

import dev.podrace.explorer.Model;
import dev.podrace.explorer.State;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.controlplane.scheduler.AntiAffinityTerm;
import dev.podrace.model.controlplane.scheduler.ClusterApi;
import dev.podrace.model.controlplane.scheduler.InMemoryCluster;
import dev.podrace.model.controlplane.scheduler.LabelSelector;
import dev.podrace.model.controlplane.scheduler.NodeInfo;
import dev.podrace.model.controlplane.scheduler.PodInfo;
import dev.podrace.model.controlplane.scheduler.RetryUnschedulable;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import dev.podrace.spec.world.Scenario;
import java.util.List;
import java.util.function.Predicate;

/** The clusters in which the scheduler is checked. */
final class SchedulerScenarios {
  static final String ZONE = "topology.kubernetes.io/zone";

  private static final int BUDGET = 3;

  private SchedulerScenarios() {}

  /** Replicas that want a zone each arrive, while the node of the first is deleted. */
  static Scenario zones(SchedulerSetup.Substitutes substitutes) {
    AntiAffinityTerm apart = new AntiAffinityTerm(LabelSelector.of("app", "db"), List.of(), ZONE);
    PodInfo first = pod("db-0", "db").avoiding(apart).on("node-1");
    PodInfo second = pod("db-1", "db").avoiding(apart);
    PodInfo third = pod("db-2", "db").avoiding(apart);
    List<Node> nodes =
        List.of(
            Node.of("node-1").withLabel(ZONE, "a"),
            Node.of("node-2").withLabel(ZONE, "a"),
            Node.of("node-3").withLabel(ZONE, "b"));
    return effort -> {
      SchedulerSetup setup =
          new SchedulerSetup(
              effort,
              BUDGET,
              InMemoryCluster.Contents.of(nodes, List.of(first)),
              substitutes,
              List.of());
      ClusterApi user = setup.api.proxy();
      setup.rig.once("user", "node-1 is deleted", () -> user.deleteNode("node-1"));
      setup.rig.once("user", "db-1 is created", () -> user.createPod(second));
      setup.rig.once("user", "db-2 is created", () -> user.createPod(third));
      setup.rig.once("user", "db-1 is deleted", () -> user.deletePod(second.uid()));
      if (setup.rig.expectsGoals()) {
        Model model = setup.rig.model();
        model.mustReach(
            "a replica takes the zone of the deleted node",
            state -> state.get(setup.api).pods().objects().containsValue(third.on("node-2")));
        model.mustSee(
            "an assumed pod keeps another out of its zone",
            setup.api.calls("markUnschedulable"),
            (event, before) ->
                before
                    .get(setup.api)
                    .pods()
                    .objects()
                    .values()
                    .containsAll(List.of(second, third)));
        model.mustSee(
            "a binding is repeated after one that took effect",
            setup.api.calls("bind"),
            (event, before) ->
                event.call().arguments().contains(second.uid())
                    && before.get(setup.api).pods().objects().containsValue(second.on("node-3")));
        model.mustSee(
            "a pod is deleted while it is assumed",
            setup.cache.calls("forgetPod"),
            (event, before) -> true);
      }
      return setup.world(
          "Zone a has node-1 and node-2, and zone b has node-3. No two db pods may share a zone,"
              + " and db-0 runs on node-1.",
          List.of("three nodes and three pods"));
    };
  }

  /** A node is deleted and comes back, while its pod changes and a pod that it repels arrives. */
  static Scenario returningNode(SchedulerSetup.Substitutes substitutes) {
    Node node = Node.of("node-1");
    PodInfo resident =
        pod("db-0", "db")
            .avoiding(
                new AntiAffinityTerm(LabelSelector.of("app", "web"), List.of(), Node.HOSTNAME))
            .on(node.name());
    PodInfo visitor = pod("web-0", "web");
    return effort -> {
      SchedulerSetup setup =
          new SchedulerSetup(
              effort,
              BUDGET + 1,
              InMemoryCluster.Contents.of(List.of(node), List.of(resident)),
              substitutes,
              List.of(new RetryUnschedulable()));
      ClusterApi user = setup.api.proxy();
      setup.rig.once("user", "node-1 is deleted", () -> user.deleteNode(node.name()));
      setup.rig.once("user", "node-1 is created again", () -> user.putNode(node));
      setup.rig.once(
          "user", "db-0 is updated", () -> user.labelPod(resident.uid(), "role", "main"));
      setup.rig.once("user", "db-0 is deleted", () -> user.deletePod(resident.uid()));
      setup.rig.once("user", "web-0 is created", () -> user.createPod(visitor));
      if (setup.rig.expectsGoals()) {
        Model model = setup.rig.model();
        Predicate<State> nodeless =
            state -> {
              NodeInfo entry = state.get(setup.cache).get(node.name());
              return entry != null && entry.node().isEmpty();
            };
        for (String late : List.of("putPod", "removePod", "putNode")) {
          model.mustSee(
              late + " reaches an entry that has pods and no node",
              setup.cache.calls(late),
              (event, before) -> nodeless.test(before));
        }
        model.mustReach(
            "web-0 gets the node once db-0 has left",
            state -> state.get(setup.api).pods().objects().containsValue(visitor.on(node.name())));
      }
      return setup.world(
          "The only node, node-1, runs db-0, which allows no web pod on its node.",
          List.of(
              "one node and two pods",
              "the periodic retry of unschedulable pods is off, so that a lost wake-up shows"));
    };
  }

  private static PodInfo pod(String name, String app) {
    return PodInfo.of(new PodUid(name), PodName.of(name)).withLabel("app", app);
  }
}

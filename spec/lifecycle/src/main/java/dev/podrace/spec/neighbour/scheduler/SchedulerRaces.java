package dev.podrace.spec.neighbour.scheduler;

import dev.podrace.model.controlplane.scheduler.NodeChoice;
import dev.podrace.model.controlplane.scheduler.NodeInfo;
import dev.podrace.model.controlplane.scheduler.Placement;
import dev.podrace.model.controlplane.scheduler.PodInfo;
import dev.podrace.model.controlplane.scheduler.SchedulerCache;
import dev.podrace.spec.race.Race;
import java.util.List;
import java.util.Map;

/** The scheduler's upstream bugs. */
public final class SchedulerRaces {
  public static final Race DELETED_NODE =
      new Race(
          "anti-affinity-deleted-node",
          "A pod left on a deleted node stops every pod with anti-affinity from being scheduled",
          List.of(
              "kubernetes/kubernetes#50813",
              "kubernetes/kubernetes#56057",
              "kubernetes/kubernetes#53647",
              "kubernetes/kubernetes#56835"),
          "A node is deleted while a pod's object stays bound to it. To place a new pod with"
              + " required anti-affinity, the scheduler looks up the node of each existing pod."
              + " That look-up fails, and takes the whole attempt with it, on every retry, although"
              + " the new pod fits another node.",
          "A pod whose node is gone is in no topology domain, and is passed over.",
          SchedulerRules.FITTING_POD_IS_SCHEDULED,
          SchedulerScenarios.zones(
              SchedulerSetup.Substitutes.ofPlacement(SchedulerRaces::failOnMissingNode)),
          SchedulerScenarios.zones(SchedulerSetup.Substitutes.NONE),
          Map.of());

  public static final Race NODE_BEFORE_POD =
      new Race(
          "scheduler-cache-node-before-pod",
          "The scheduler forgets a node's pods when the node's deletion arrives before theirs",
          List.of(
              "kubernetes/kubernetes#93938",
              "kubernetes/kubernetes#86964",
              "kubernetes/kubernetes#89908"),
          "The scheduler hears of nodes and of pods on separate watches. A node's deletion arrives"
              + " while its pods still exist, and the cache drops the node's entry, pods included."
              + " If the node is created again under its name, it looks empty, and is given pods"
              + " that must not run beside the forgotten ones.",
          "Removing a node clears only the node. Its entry goes with its last pod, and nothing is"
              + " scheduled on an entry that has no node.",
          SchedulerRules.CACHE_HOLDS_BOUND_PODS,
          SchedulerScenarios.returningNode(
              SchedulerSetup.Substitutes.ofCache(DropsPodsWithNode::new)),
          SchedulerScenarios.returningNode(SchedulerSetup.Substitutes.NONE),
          Map.of());

  private SchedulerRaces() {}

  private static Placement.Choice failOnMissingNode(PodInfo pod, Map<String, NodeInfo> entries) {
    return entries.entrySet().stream()
        .filter(entry -> !pod.antiAffinity().isEmpty() && entry.getValue().node().isEmpty())
        .findFirst()
        .<Placement.Choice>map(
            entry -> new Placement.Unschedulable("node " + entry.getKey() + " not found"))
        .orElseGet(() -> NodeChoice.choose(pod, entries));
  }

  private static final class DropsPodsWithNode extends ForwardingCache {
    DropsPodsWithNode(SchedulerCache real) {
      super(real);
    }

    @Override
    public void removeNode(String node) {
      snapshot()
          .getOrDefault(node, NodeInfo.BLANK)
          .pods()
          .keySet()
          .forEach(uid -> removePod(node, uid));
      super.removeNode(node);
    }
  }
}

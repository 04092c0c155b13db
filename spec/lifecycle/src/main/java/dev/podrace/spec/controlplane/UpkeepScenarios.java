package dev.podrace.spec.controlplane;

import dev.podrace.explorer.State;
import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.cluster.CollectObject;
import dev.podrace.model.controlplane.cluster.EvictPods;
import dev.podrace.model.controlplane.cluster.Schedule;
import dev.podrace.model.controlplane.cluster.SyncBudgets;
import dev.podrace.model.controlplane.cluster.SyncNamespace;
import dev.podrace.model.controlplane.cluster.SyncNode;
import dev.podrace.model.controlplane.cluster.SyncServices;
import dev.podrace.model.controlplane.manager.Pods;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.World;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The controllers that look after the cluster itself.
 *
 * @param misread changes what the controllers read. The shipped ones read what is there
 */
public record UpkeepScenarios(UnaryOperator<Tree> misread) {
  public static final UpkeepScenarios SHIPPED = new UpkeepScenarios(UnaryOperator.identity());

  private static Tree pod(String name) {
    return ClusterRig.object("v1", "Pod", name, Tree.EMPTY)
        .withAt(Meta.LABELS, WorkloadScenarios.LABELS);
  }

  public World deletion(Effort effort) {
    Tree owner = ClusterRig.object("v1", "Secret", "owner", Tree.EMPTY);
    ClusterRig cluster =
        new ClusterRig(effort, 3, misread, CollectObject.class, SyncNamespace.class)
            .holds(
                Resources.NAMESPACES,
                ClusterRig.object(
                    "v1",
                    "Namespace",
                    ClusterRig.NAMESPACE,
                    Tree.map("finalizers", Tree.list("kubernetes"))))
            .holds(
                Resources.ACCOUNTS,
                ClusterRig.object("v1", "ServiceAccount", "default", Tree.EMPTY)
                    .withAt("metadata.uid", "account"))
            .holds(Resources.SECRETS, owner)
            .holds(
                Resources.PODS, pod("a").withAt(Meta.OWNERS, Tree.list(Meta.asController(owner))));
    cluster.model.startSettled();
    cluster.userMayDelete(
        Resources.SECRETS, "owner", new Deletion(Duration.ZERO, Deletion.Dependents.GO_FIRST));
    cluster.userMayDelete(Resources.NAMESPACES, ClusterRig.NAMESPACE, Deletion.NOW);
    cluster.model.always(
        ClusterRules.HOLDER_GOES_LAST.id(),
        state ->
            (cluster.pods(state).isEmpty() || !cluster.all(state, Resources.SECRETS).isEmpty())
                && (cluster.all(state, Resources.SECRETS).isEmpty()
                    || !cluster.all(state, Resources.NAMESPACES).isEmpty()));
    cluster.model.eventuallyAlways(
        ClusterRules.DELETION_FINISHES.id(),
        state ->
            cluster.resources().stream()
                .flatMap(resource -> cluster.all(state, resource).stream())
                .noneMatch(Meta::isDeleting));
    if (cluster.rig.expectsGoals()) {
      cluster.model.mustReach(
          "the namespace is gone", state -> cluster.all(state, Resources.NAMESPACES).isEmpty());
    }
    return cluster.world("A namespace holds a secret, which owns a pod.");
  }

  public World followers(Effort effort) {
    ClusterRig cluster =
        new ClusterRig(effort, 2, misread, SyncServices.class, SyncBudgets.class)
            .holds(
                Resources.SERVICES,
                ClusterRig.object(
                    "v1", "Service", "web", Tree.map("selector", WorkloadScenarios.LABELS)))
            .holds(
                Resources.BUDGETS,
                ClusterRig.object(
                    "policy/v1",
                    "PodDisruptionBudget",
                    "budget",
                    Tree.map("minAvailable", 1)
                        .withAt("selector.matchLabels", WorkloadScenarios.LABELS)))
            .holds(Resources.SLICES)
            .holds(Resources.ENDPOINTS)
            .holds(
                Resources.PODS,
                Stream.of("a", "b")
                    .map(
                        name ->
                            pod(name).with("status", WorkloadScenarios.READY.with("podIP", name)))
                    .toArray(Tree[]::new));
    cluster.model.startSettled();
    cluster.userMayDelete(Resources.PODS, "a", Deletion.NOW);
    cluster.model.eventuallyAlways(
        ClusterRules.SLICES_FOLLOW_PODS.id(),
        state ->
            cluster.all(state, Resources.SLICES).stream()
                .flatMap(slice -> slice.get("endpoints").stream())
                .filter(each -> each.at("conditions.ready").isTrue())
                .map(each -> each.at("targetRef.name").text())
                .toList()
                .equals(cluster.pods(state).stream().map(Meta::name).toList()));
    cluster.model.eventuallyAlways(
        ClusterRules.BUDGET_FOLLOWS_PODS.id(),
        state ->
            cluster.all(state, Resources.BUDGETS).get(0).at("status.disruptionsAllowed").number()
                == cluster.readyPods(state) - 1);
    return cluster.world("A service and a disruption budget select two ready pods.");
  }

  public World scheduling(Effort effort) {
    Tree node =
        ClusterRig.object("v1", "Node", "n", Tree.EMPTY).withAt("status.allocatable.pods", "1");
    ClusterRig cluster =
        new ClusterRig(effort, 2, misread, Schedule.class)
            .holds(Resources.NODES, node)
            .holds(Resources.PODS, pod("a"), pod("b"));
    cluster.userMayDelete(Resources.PODS, "a", new Deletion(Duration.ZERO, false));
    Function<State, Long> bound =
        state -> cluster.pods(state).stream().filter(pod -> !Pods.node(pod).isEmpty()).count();
    cluster.model.always(ClusterRules.NO_OVERCOMMIT.id(), state -> bound.apply(state) <= 1);
    cluster.model.eventuallyAlways(
        SchedulerRules.FITTING_POD_IS_SCHEDULED.id(), state -> bound.apply(state) > 0);
    return cluster.world("Two pods wait for a node that has room for one.");
  }

  public World lostNode(Effort effort) {
    Tree tolerant =
        pod("tolerant").withAt("spec.tolerations", Tree.list(Tree.map("operator", "Exists")));
    ClusterRig cluster =
        new ClusterRig(effort, 1, misread, SyncNode.class, EvictPods.class)
            .holds(Resources.NODES, ClusterRig.object("v1", "Node", "n", Tree.EMPTY))
            .holds(Resources.LEASES)
            .holds(
                Resources.PODS,
                Stream.of(pod("plain"), tolerant)
                    .map(
                        pod ->
                            pod.withAt("spec.nodeName", "n")
                                .with("status", WorkloadScenarios.READY))
                    .toArray(Tree[]::new));
    cluster.model.eventuallyAlways(
        ClusterRules.LOST_NODE_IS_EMPTIED.id(),
        state ->
            cluster.readyPods(state) == 0
                && cluster.pods(state).stream()
                    .filter(Meta::isDeleting)
                    .map(Meta::name)
                    .toList()
                    .equals(List.of("plain")));
    return cluster.world("A node's lease has run out. One of its two pods tolerates every taint.");
  }
}

package dev.podrace.spec.controlplane;

import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.tree.Conditions;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.manager.Edit;
import dev.podrace.model.controlplane.manager.Pods;
import dev.podrace.model.controlplane.workload.SyncDaemonSet;
import dev.podrace.model.controlplane.workload.SyncDeployment;
import dev.podrace.model.controlplane.workload.SyncJob;
import dev.podrace.model.controlplane.workload.SyncReplicaSet;
import dev.podrace.model.controlplane.workload.SyncStatefulSet;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.World;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The controllers that make pods, each on one small workload.
 *
 * @param misread changes what the controllers read. The shipped ones read what is there
 */
public record WorkloadScenarios(UnaryOperator<Tree> misread) {
  public static final WorkloadScenarios SHIPPED = new WorkloadScenarios(UnaryOperator.identity());

  static final Tree LABELS = Tree.map("app", "web");
  static final Tree READY =
      Tree.map("phase", "Running", "conditions", Tree.list(Conditions.of("Ready", true, "", "")));
  private static final String IMAGE = "spec.image";
  private static final Edit.Set NEW_TEMPLATE =
      new Edit.Set("spec.template." + IMAGE, Tree.of("new"));

  private static Tree workload(String apiVersion, String kind, Tree spec) {
    return ClusterRig.object(
        apiVersion,
        kind,
        "web",
        spec.withAt("selector.matchLabels", LABELS)
            .with("template", Tree.EMPTY.withAt(Meta.LABELS, LABELS).withAt(IMAGE, "old")));
  }

  public World deployment(Effort effort) {
    return deployment(effort, 2, 1, "two ready pods");
  }

  /** With one pod fewer, the search can afford a fault during the rollout. */
  public World faultyDeployment(Effort effort) {
    return deployment(effort, 1, 2, "one ready pod");
  }

  private World deployment(Effort effort, int replicas, int budget, String pods) {
    Tree strategy =
        Tree.map(
            "type", "RollingUpdate", "rollingUpdate", Tree.map("maxSurge", 1, "maxUnavailable", 0));
    ClusterRig cluster =
        new ClusterRig(effort, budget, misread, SyncDeployment.class, SyncReplicaSet.class)
            .holds(
                Resources.DEPLOYMENTS,
                workload(
                    "apps/v1", "Deployment", Tree.map("replicas", replicas, "strategy", strategy)))
            .holds(Resources.REPLICA_SETS)
            .holds(Resources.PODS);
    rollsOut(cluster, Resources.DEPLOYMENTS, replicas, "updatedReplicas");
    cluster.model.always(
        ClusterRules.WITHIN_SURGE.id(), state -> cluster.pods(state).size() <= replicas + 1);
    return cluster.world(
        "A deployment has " + pods + ". It may surge by one, and none may be unavailable.");
  }

  public World replicaSet(Effort effort) {
    ClusterRig cluster =
        new ClusterRig(effort, 2, misread, SyncReplicaSet.class)
            .holds(
                Resources.REPLICA_SETS, workload("apps/v1", "ReplicaSet", Tree.map("replicas", 2)))
            .holds(Resources.PODS);
    cluster.podsBecome(READY);
    cluster.model.startSettled();
    cluster.userMay(
        "the replica set is scaled down",
        Resources.REPLICA_SETS,
        "web",
        new Edit.Set("spec.replicas", Tree.of(1)));
    cluster.userMayDelete(Resources.PODS, "web-00001", Deletion.NOW);
    converges(cluster, Resources.REPLICA_SETS, "readyReplicas");
    return cluster.world("A replica set has two ready pods.");
  }

  public World statefulSet(Effort effort) {
    Tree claims = Tree.list(Tree.EMPTY.withAt("metadata.name", "data"));
    ClusterRig cluster =
        new ClusterRig(effort, 2, misread, SyncStatefulSet.class)
            .holds(
                Resources.STATEFUL_SETS,
                workload(
                    "apps/v1",
                    "StatefulSet",
                    Tree.map("replicas", 2, "volumeClaimTemplates", claims)))
            .holds(Resources.REVISIONS)
            .holds(Resources.CLAIMS)
            .holds(Resources.PODS);
    rollsOut(cluster, Resources.STATEFUL_SETS, 1, "updatedReplicas");
    cluster.userMay(
        "the set is scaled to four",
        Resources.STATEFUL_SETS,
        "web",
        new Edit.Set("spec.replicas", Tree.of(4)));
    cluster.model.never(
        ClusterRules.ORDINALS_IN_ORDER.id(),
        cluster.shared(Resources.PODS).calls("create"),
        (event, before) -> {
          String name = Meta.name(event.call().argument(0, Tree.class));
          return cluster.pods(before).stream()
                  .filter(pod -> Meta.name(pod).compareTo(name) < 0 && Pods.isReady(pod))
                  .count()
              < Long.parseLong(name.substring("web-".length()));
        });
    cluster.model.always(
        ClusterRules.CLAIM_BEFORE_POD.id(),
        state ->
            cluster.pods(state).stream()
                .allMatch(
                    pod ->
                        cluster.all(state, Resources.CLAIMS).stream()
                            .anyMatch(claim -> Meta.name(claim).equals("data-" + Meta.name(pod)))));
    return cluster.world("A stateful set has two ready pods, each with a claim.");
  }

  public World daemonSet(Effort effort) {
    ClusterRig cluster =
        new ClusterRig(effort, 2, misread, SyncDaemonSet.class)
            .holds(
                Resources.DAEMON_SETS,
                workload(
                    "apps/v1",
                    "DaemonSet",
                    Tree.EMPTY.withAt("updateStrategy.rollingUpdate.maxUnavailable", 1)))
            .holds(
                Resources.NODES,
                ClusterRig.object("v1", "Node", "a", Tree.EMPTY),
                ClusterRig.object("v1", "Node", "b", Tree.EMPTY))
            .holds(Resources.REVISIONS)
            .holds(Resources.PODS);
    rollsOut(cluster, Resources.DAEMON_SETS, 1, "updatedNumberScheduled");
    cluster.model.always(
        ClusterRules.ONE_DAEMON_PER_NODE.id(),
        state ->
            cluster.pods(state).stream().map(SyncDaemonSet::nodeOf).distinct().count()
                == cluster.pods(state).size());
    return cluster.world(
        "A daemon set has a ready pod on each of two nodes. One may be unavailable.");
  }

  public World job(Effort effort) {
    ClusterRig cluster =
        new ClusterRig(effort, 2, misread, SyncJob.class)
            .holds(
                Resources.JOBS,
                workload(
                    "batch/v1",
                    "Job",
                    Tree.map("completions", 2, "parallelism", 1, "backoffLimit", 1)))
            .holds(Resources.PODS);
    cluster.podsBecome(Tree.map("phase", "Succeeded"));
    cluster.rig.once(
        "kubelet", "a pod fails", () -> cluster.reportOnOnePod(Tree.map("phase", "Failed")));
    cluster.model.always(
        ClusterRules.WITHIN_PARALLELISM.id(),
        state -> cluster.pods(state).stream().filter(Pods::isActive).count() <= 1);
    cluster.model.eventuallyAlways(
        ClusterRules.COUNTS_EACH_POD_ONCE.id(),
        state -> {
          Tree job = cluster.all(state, Resources.JOBS).get(0);
          return Conditions.isTrue(job, "Complete")
              && cluster.pods(state).stream().allMatch(pod -> pod.at(Meta.FINALIZERS).isEmpty())
              && Stream.of("Succeeded", "Failed")
                  .allMatch(
                      phase ->
                          job.get("status").get(phase.toLowerCase(Locale.ROOT)).number()
                              == cluster.pods(state).stream()
                                  .filter(pod -> pod.at("status.phase").is(phase))
                                  .count());
        });
    if (cluster.rig.expectsGoals()) {
      cluster.model.mustReach(
          "a failed pod is counted",
          state -> cluster.all(state, Resources.JOBS).get(0).at("status.failed").number() == 1);
    }
    return cluster.world("A job needs two successes, one pod at a time, and may fail once.");
  }

  private static void rollsOut(
      ClusterRig cluster, String resource, int leastReady, String counted) {
    cluster.podsBecome(READY);
    cluster.model.startSettled();
    cluster.userMay("the template changes", resource, "web", NEW_TEMPLATE);
    cluster.model.always(
        ClusterRules.KEEPS_AVAILABLE.id(), state -> cluster.readyPods(state) >= leastReady);
    converges(cluster, resource, counted);
    if (cluster.rig.expectsGoals()) {
      cluster.model.mustReach(
          "pods of both templates run side by side",
          state -> cluster.pods(state).stream().map(pod -> pod.at(IMAGE)).distinct().count() == 2);
    }
  }

  private static void converges(ClusterRig cluster, String resource, String counted) {
    cluster.model.eventuallyAlways(
        ClusterRules.CONVERGES.id(),
        state -> {
          Tree owner = cluster.all(state, resource).get(0);
          long wanted = owner.at("spec.replicas").number(2);
          return cluster.pods(state).size() == wanted
              && owner.get("status").get(counted).number() == wanted
              && owner.at("status.observedGeneration").equals(Meta.generation(owner))
              && cluster.pods(state).stream()
                  .allMatch(
                      pod ->
                          Pods.isReady(pod)
                              && pod.at(IMAGE).equals(owner.at("spec.template." + IMAGE)));
        });
  }
}

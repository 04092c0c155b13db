package dev.podrace.spec.controlplane;

import dev.podrace.explorer.Register;
import dev.podrace.explorer.State;
import dev.podrace.explorer.Step;
import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.View;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.cluster.SyncBudgets;
import dev.podrace.model.controlplane.manager.Edit;
import dev.podrace.model.controlplane.manager.Pods;
import dev.podrace.model.controlplane.workload.SyncDaemonSet;
import dev.podrace.model.controlplane.workload.SyncDeployment;
import dev.podrace.model.controlplane.workload.SyncReplicaSet;
import dev.podrace.model.controlplane.workload.SyncStatefulSet;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A user's workload under the shipped controllers, while a rollout or a drain replaces its pods. No
 * new pod becomes ready meanwhile, which is the worst case. The one rule is that a pod stays ready.
 */
public final class Replacement {
  /** How many nodes a daemon set runs on. */
  public static final int NODES = 3;

  /** With more pods than this, the controllers take turns in one order. */
  public static final int PODS_IN_ANY_ORDER = 3;

  private static final String OWNER = "podrace.dev/owner";
  private static final String OWN = "own";
  private static final String USER = "user";
  private static final String DRAIN = "drain";

  private final ClusterRig cluster;
  private final String resource;
  private final Tree workload;
  private final List<Tree> budgets;
  private final Register<Boolean> begun;

  /**
   * A workload's kind and labels, and those fields of its spec that say how its pods are replaced.
   */
  public record Owner(String kind, String name, Tree labels, Tree spec) {
    private Tree object(String role) {
      return ClusterRig.object(
          "apps/v1",
          kind,
          name,
          spec.withAt("selector.matchLabels", Tree.map(OWNER, role))
              .with(
                  "template",
                  Tree.EMPTY
                      .withAt(Meta.LABELS, labels.with(OWNER, role))
                      .withAt("spec.image", "old")));
    }
  }

  /**
   * Starts a model in which all the workload's pods are ready.
   *
   * @param budgets the specs of the disruption budgets that cover its pods
   * @param others the replica sets whose pods those budgets count too
   */
  public Replacement(Owner owner, List<Tree> budgets, List<Owner> others) {
    this.workload = owner.object(OWN);
    this.resource =
        switch (owner.kind()) {
          case "Deployment" -> Resources.DEPLOYMENTS;
          case "StatefulSet" -> Resources.STATEFUL_SETS;
          case "DaemonSet" -> Resources.DAEMON_SETS;
          default -> Resources.REPLICA_SETS;
        };
    this.budgets =
        budgets.stream()
            .map(spec -> ClusterRig.object("policy/v1", "PodDisruptionBudget", "budget", spec))
            .toList();
    this.cluster =
        new ClusterRig(
            Effort.DEFAULT,
            0,
            each -> each,
            SyncDeployment.class,
            SyncReplicaSet.class,
            SyncStatefulSet.class,
            SyncDaemonSet.class);
    List<Tree> sets = new ArrayList<>();
    others.forEach(other -> sets.add(other.object(other.name())));
    if (resource.equals(Resources.REPLICA_SETS)) {
      sets.add(workload);
    } else {
      cluster.holds(resource, workload);
    }
    cluster
        .holds(Resources.REPLICA_SETS, sets.toArray(Tree[]::new))
        .knows("ReplicaSet", Resources.REPLICA_SETS)
        .holds(
            Resources.NODES,
            IntStream.rangeClosed(1, NODES)
                .mapToObj(i -> ClusterRig.object("v1", "Node", "node-" + i, Tree.EMPTY))
                .toArray(Tree[]::new))
        .holds(Resources.REVISIONS)
        .holds(Resources.CLAIMS)
        .holds(Resources.PODS);
    this.begun = cluster.model.register("begun", false).proxy();
    cluster.rig.bystander("kubelet", this::makePodsReady);
    cluster.model.startSettled();
    cluster.model.always("a pod stays ready", state -> ready(state) > 0);
    if (Stream.concat(Stream.of(owner), others.stream())
            .mapToLong(each -> each.spec().get("replicas").number())
            .sum()
        > PODS_IN_ANY_ORDER) {
      cluster.model.rankBy((actor, place) -> place);
    }
  }

  /** Returns the world in which the user changes the pods' template. */
  public World rollout() {
    return world(
        USER,
        () -> {
          if (begun.compareAndSet(false, true)) {
            cluster
                .shared(resource)
                .proxy()
                .patch(
                    Meta.target(workload),
                    new Edit.Set("spec.template.spec.image", Tree.of("new")));
          }
        });
  }

  /** Returns the world in which a node with so many of the pods is drained. */
  public World drain(long pods) {
    Register<Long> left = cluster.model.register("pods on the node", pods).proxy();
    View<Tree> view = cluster.shared(Resources.PODS).proxy();
    return world(
        DRAIN,
        () -> {
          begun.set(true);
          long count = left.get();
          if (count > 0) {
            view.list().stream()
                .filter(Replacement::serves)
                .findFirst()
                .filter(this::mayEvict)
                .ifPresent(
                    pod -> {
                      left.set(count - 1);
                      view.delete(Meta.target(pod), Deletion.GRACEFUL);
                    });
          }
        });
  }

  private World world(String actor, Runnable step) {
    cluster.model.actor(actor, step).periodic().atomic().sitsOutSettling();
    return cluster.world("Every pod of the workload is ready.");
  }

  private void makePodsReady() {
    if (!begun.get()) {
      View<Tree> pods = cluster.shared(Resources.PODS).proxy();
      pods.list().stream()
          .filter(pod -> !pod.has("status"))
          .forEach(
              pod ->
                  pods.patchStatus(
                      Meta.target(pod), new Edit.Set("status", WorkloadScenarios.READY)));
    }
  }

  /** The API evicts no pod that has two budgets. */
  private boolean mayEvict(Tree pod) {
    return budgets.size() < 2
        && budgets.stream()
            .allMatch(budget -> SyncBudgets.count(cluster, budget).lets(budget, pod));
  }

  private static boolean serves(Tree pod) {
    return Meta.labels(pod).get(OWNER).is(OWN) && Pods.isReady(pod) && Pods.isActive(pod);
  }

  private long ready(State state) {
    return cluster.pods(state).stream().filter(Replacement::serves).count();
  }

  /** Tells a run, a line for each step that changes the template, a size or the ready pods. */
  public List<String> tell(List<Step> steps) {
    List<String> lines = new ArrayList<>();
    int removed = 0;
    for (Step step : steps) {
      if (!step.writes()) {
        continue;
      }
      String actor = step.event().actor();
      if (cluster.shared(Resources.PODS).calls("delete").test(step.event().call())) {
        if (removed++ > 0) {
          lines.remove(lines.size() - 1);
        }
        long left = ready(step.after());
        lines.add(
            (actor.equals(DRAIN)
                    ? "drain: evicts "
                    : (resource.equals(Resources.DEPLOYMENTS)
                            ? "ReplicaSet"
                            : workload.get("kind").text())
                        + " controller: deletes ")
                + (removed == 1 ? "a ready pod" : removed + " ready pods")
                + (left == 0 ? ", which leaves none" : ", which leaves " + left));
      } else if (removed == 0) {
        sizing(step).filter(line -> !lines.contains(line)).ifPresent(lines::add);
      }
    }
    return lines;
  }

  private Optional<String> sizing(Step step) {
    if (!step.event().call().method().equals("patch")
        || !(step.event().reply() instanceof Tree object)) {
      return Optional.empty();
    }
    if (step.event().actor().equals(USER)) {
      return Optional.of("user: changes the pod template, as a new image does");
    }
    return Optional.of(
            "Deployment controller: scales the old ReplicaSet to "
                + object.at("spec.replicas").number())
        .filter(any -> object.at("spec.template.spec.image").is("old"));
  }
}

package dev.podrace.model.controlplane.workload;

import dev.podrace.model.api.Name;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Selector;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.manager.Edit;
import dev.podrace.model.controlplane.manager.Manager;
import dev.podrace.model.controlplane.manager.Owned;
import dev.podrace.model.controlplane.manager.Sync;
import java.util.List;
import java.util.Optional;

/** Takes a deployment one step towards its template, and reports on it. */
public record SyncDeployment(Name name) implements Sync {
  private static final List<String> NOT_COPIED =
      List.of(
          "kubectl.kubernetes.io/last-applied-configuration",
          RolloutPlan.REVISION,
          RolloutPlan.DESIRED,
          RolloutPlan.MOST,
          RolloutPlan.PREFIX + "revision-history");

  @Override
  public void sync(Manager parts) {
    parts
        .view(Resources.DEPLOYMENTS)
        .get(name)
        .ifPresent(
            deployment -> {
              RolloutPlan plan =
                  new RolloutPlan(
                      deployment,
                      Owned.claim(parts, deployment, Resources.REPLICA_SETS, any -> true));
              if (!Meta.isDeleting(deployment)) {
                step(parts, plan);
              }
              RolloutPlan after =
                  new RolloutPlan(deployment, Owned.by(parts, deployment, Resources.REPLICA_SETS));
              Tree status = new RolloutStatus(after, parts.now()).status();
              Tree revision =
                  Tree.of(after.current().map(set -> Meta.annotation(set, RolloutPlan.REVISION)));
              if (revision.isSet()
                  && !revision.equals(Meta.annotation(deployment, RolloutPlan.REVISION))) {
                // Through the status, since an annotation would otherwise start a generation.
                parts
                    .view(Resources.DEPLOYMENTS)
                    .patchStatus(
                        Meta.target(deployment),
                        new Edit.Merge(
                            Tree.EMPTY.withAt(
                                Meta.ANNOTATIONS, Tree.map(RolloutPlan.REVISION, revision))));
              }
              parts.report(Resources.DEPLOYMENTS, deployment, status);
              RolloutStatus.deadline(deployment, status)
                  .ifPresent(time -> parts.hasCome(time, this));
            });
  }

  private static void step(Manager parts, RolloutPlan plan) {
    Optional<Tree> current = plan.current();
    if (current.isPresent() && refresh(parts, plan, current.get())) {
      return;
    }
    if (plan.isPaused() || plan.isRescaled()) {
      plan.rescaled().forEach((set, size) -> resize(parts, plan, set, size));
    } else if (plan.recreates()
        && plan.old().stream()
            .anyMatch(set -> RolloutPlan.sizeOf(set) > 0 || hasPods(parts, set))) {
      plan.old().forEach(set -> resize(parts, plan, set, 0));
    } else if (plan.isObserved()) {
      current.ifPresentOrElse(set -> roll(parts, plan, set), () -> create(parts, plan));
    }
  }

  private static boolean hasPods(Manager parts, Tree set) {
    return !Owned.by(parts, set, Resources.PODS).stream().allMatch(Meta::isTerminal);
  }

  private static void roll(Manager parts, RolloutPlan plan, Tree current) {
    long room = plan.room(RolloutPlan.sizeOf(current));
    if (room != RolloutPlan.sizeOf(current)) {
      resize(parts, plan, current, room);
    } else if (new RolloutStatus(plan, 0).isComplete()) {
      List<Tree> old = plan.old().stream().filter(set -> !Meta.isDeleting(set)).toList();
      old.stream()
          .limit(
              Math.max(
                  0,
                  old.size()
                      - plan.deployment()
                          .at("spec.revisionHistoryLimit")
                          .number(Integer.MAX_VALUE)))
          .filter(set -> RolloutPlan.sizeOf(set) == 0)
          .forEach(set -> parts.delete(Resources.REPLICA_SETS, set));
    } else {
      plan.shrunk(current).forEach((set, size) -> resize(parts, plan, set, size));
    }
  }

  /** Makes the current set the latest revision, as after a rollback. Says whether it wrote. */
  private static boolean refresh(Manager parts, RolloutPlan plan, Tree set) {
    long revision = Math.max(RolloutPlan.revisionOf(set), nextRevision(plan));
    Edit.Merge edit =
        new Edit.Merge(
            Tree.EMPTY
                .withAt(Meta.ANNOTATIONS, annotations(plan, revision))
                .withAt("spec.minReadySeconds", plan.deployment().at("spec.minReadySeconds")));
    boolean dropsMinimum =
        set.get("spec").has("minReadySeconds")
            && !plan.deployment().get("spec").has("minReadySeconds");
    if (dropsMinimum) {
      parts.patch(Resources.REPLICA_SETS, set, new Edit.Set("spec.minReadySeconds", Tree.MISSING));
    }
    boolean differs = !edit.applyTo(set).equals(set);
    if (differs) {
      parts.patch(Resources.REPLICA_SETS, set, edit);
    }
    return differs || dropsMinimum;
  }

  private static long nextRevision(RolloutPlan plan) {
    return plan.old().stream().mapToLong(RolloutPlan::revisionOf).max().orElse(0) + 1;
  }

  private static Tree annotations(RolloutPlan plan, long revision) {
    return plan.deployment()
        .at(Meta.ANNOTATIONS)
        .without(NOT_COPIED.toArray(String[]::new))
        .with(RolloutPlan.REVISION, Long.toString(revision));
  }

  private static Tree sizing(RolloutPlan plan) {
    return Tree.map(
        RolloutPlan.DESIRED,
        Long.toString(plan.replicas()),
        RolloutPlan.MOST,
        Long.toString(plan.replicas() + plan.surge()));
  }

  private static void create(Manager parts, RolloutPlan plan) {
    Tree deployment = plan.deployment();
    Tree spec = deployment.get("spec");
    String hash = Revisions.freeHash(parts.view(Resources.REPLICA_SETS), deployment);
    Tree template =
        spec.get("template").edit(Meta.LABELS, labels -> labels.with(RolloutPlan.HASH, hash));
    long size = plan.room(0);
    Tree set =
        parts
            .view(Resources.REPLICA_SETS)
            .create(
                Tree.map(
                    "apiVersion",
                    "apps/v1",
                    "kind",
                    "ReplicaSet",
                    "metadata",
                    Tree.map(
                        "namespace",
                        Meta.namespace(deployment),
                        "name",
                        Revisions.nameOf(deployment, hash),
                        "labels",
                        Meta.labels(template),
                        "annotations",
                        annotations(plan, nextRevision(plan)).withAll(sizing(plan)),
                        "ownerReferences",
                        Tree.list(Meta.asController(deployment))),
                    "spec",
                    Tree.map(
                        "replicas",
                        size,
                        "minReadySeconds",
                        spec.get("minReadySeconds"),
                        "template",
                        template,
                        "selector",
                        spec.get("selector")
                            .edit("matchLabels", labels -> labels.with(RolloutPlan.HASH, hash)))));
    tellScaling(parts, plan, set, 0, size);
  }

  private static void resize(Manager parts, RolloutPlan plan, Tree set, long size) {
    long old = RolloutPlan.sizeOf(set);
    if (size != old || (size > 0 && !Selector.hasAll(sizing(plan), set.at(Meta.ANNOTATIONS)))) {
      parts.patch(
          Resources.REPLICA_SETS,
          set,
          new Edit.Merge(
              Tree.EMPTY.withAt("spec.replicas", size).withAt(Meta.ANNOTATIONS, sizing(plan))));
      tellScaling(parts, plan, set, old, size);
    }
  }

  private static void tellScaling(Manager parts, RolloutPlan plan, Tree set, long from, long to) {
    if (from != to) {
      parts.tell(
          plan.deployment(),
          "ScalingReplicaSet",
          "Scaled "
              + (to > from ? "up" : "down")
              + " replica set "
              + Meta.name(set)
              + " from "
              + from
              + " to "
              + to);
    }
  }
}

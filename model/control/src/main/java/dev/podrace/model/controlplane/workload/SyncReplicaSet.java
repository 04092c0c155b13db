package dev.podrace.model.controlplane.workload;

import dev.podrace.model.api.Name;
import dev.podrace.model.api.tree.Conditions;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Selector;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.manager.Manager;
import dev.podrace.model.controlplane.manager.Owned;
import dev.podrace.model.controlplane.manager.Pods;
import dev.podrace.model.controlplane.manager.Sync;
import dev.podrace.model.port.PortException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Keeps a replica set's count of pods, and reports on them. */
public record SyncReplicaSet(Name name) implements Sync {
  private static final String FAILURE = "ReplicaFailure";

  /** The most pods that one run makes, so that other passes get their turn. */
  private static final int BURST = 500;

  @Override
  public void sync(Manager parts) {
    parts
        .view(Resources.REPLICA_SETS)
        .get(name)
        .ifPresent(
            set -> {
              List<Tree> pods = Owned.claim(parts, set, Resources.PODS, any -> true);
              Optional<PortException> failure = Optional.empty();
              try {
                if (!Meta.isDeleting(set)) {
                  scale(parts, set, pods);
                }
              } catch (PortException e) {
                failure = Optional.of(e);
              }
              Tree status = status(parts, set);
              parts.report(
                  Resources.REPLICA_SETS,
                  set,
                  failure
                      .map(
                          e ->
                              Conditions.set(
                                  status,
                                  Conditions.of(FAILURE, true, "FailedCreate", e.getMessage()),
                                  parts.now()))
                      .orElseGet(() -> Conditions.remove(status, FAILURE)));
              if (failure.isPresent()) {
                throw failure.get();
              }
            });
  }

  private void scale(Manager parts, Tree set, List<Tree> pods) {
    List<Tree> active = pods.stream().filter(Pods::isActive).toList();
    long missing = set.at("spec.replicas").number() - active.size();
    if (missing < 0) {
      active.stream()
          .sorted(Pods.LEAST_LOSS)
          .limit(-missing)
          .forEach(pod -> Pods.delete(parts, set, pod));
    } else if (missing > 0
        && pods.stream().noneMatch(pod -> Pods.wasJustRejected(parts, pod, this))) {
      Tree pod = Pods.fromTemplate(set, set.at("spec.template"));
      for (long i = 0; i < Math.min(missing, Math.max(BURST, active.size())); i++) {
        Pods.create(parts, set, pod);
      }
    }
  }

  /** The pods are read again, so a status of this generation counts all that the run has done. */
  private Tree status(Manager parts, Tree set) {
    List<Tree> active =
        Owned.by(parts, set, Resources.PODS).stream().filter(Pods::isActive).toList();
    Function<Predicate<Tree>, Tree> count =
        test -> Tree.of(active.stream().filter(test).count()).unlessZero();
    return set.get("status")
        .with("replicas", active.size())
        .with("observedGeneration", Meta.generation(set))
        .with(
            "fullyLabeledReplicas",
            count.apply(
                pod -> Selector.hasAll(set.at("spec.template.metadata.labels"), Meta.labels(pod))))
        .with("readyReplicas", count.apply(Pods::isReady))
        .with("availableReplicas", count.apply(pod -> Pods.isAvailable(parts, set, pod, this)));
  }
}

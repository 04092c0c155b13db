package dev.podrace.model.controlplane.workload;

import dev.podrace.model.api.Name;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.manager.Manager;
import dev.podrace.model.controlplane.manager.Owned;
import dev.podrace.model.controlplane.manager.Pods;
import dev.podrace.model.controlplane.manager.Sync;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/** Keeps a stateful set's pods and claims: up in order, down and to a new template in reverse. */
public record SyncStatefulSet(Name name) implements Sync {
  @Override
  public void sync(Manager parts) {
    parts
        .view(Resources.STATEFUL_SETS)
        .get(name)
        .ifPresent(
            set -> {
              TreeMap<Long, Tree> pods = new TreeMap<>();
              Owned.claim(parts, set, Resources.PODS, pod -> ordinal(pod) >= 0)
                  .forEach(pod -> pods.put(ordinal(pod), pod));
              List<Tree> revisions = Revisions.sync(parts, set, "controller.kubernetes.io/hash");
              if (revisions.isEmpty()) {
                return;
              }
              Tree update = revisions.get(revisions.size() - 1);
              Tree current =
                  revisions.stream()
                      .filter(each -> set.at("status.currentRevision").is(Meta.name(each)))
                      .findFirst()
                      .orElse(update);
              try {
                if (!Meta.isDeleting(set)) {
                  pods.forEach(
                      (ordinal, pod) ->
                          StatefulClaims.retain(parts, set, pod, !isWanted(set, ordinal)));
                  step(parts, set, pods, current, update);
                }
              } finally {
                parts.report(Resources.STATEFUL_SETS, set, status(parts, set, current, update));
              }
              Revisions.prune(
                  parts,
                  set,
                  revisions,
                  each ->
                      each.equals(current)
                          || pods.values().stream().anyMatch(pod -> isAt(pod, each)));
            });
  }

  private long ordinal(Tree pod) {
    String rest =
        Meta.name(pod).startsWith(name.name() + "-")
            ? Meta.name(pod).substring(name.name().length() + 1)
            : "";
    return rest.matches("0|[1-9]\\d{0,9}") ? Long.parseLong(rest) : -1;
  }

  private static boolean isWanted(Tree set, long ordinal) {
    long first = set.at("spec.ordinals.start").number();
    return ordinal >= first && ordinal < first + set.at("spec.replicas").number();
  }

  private static boolean isAt(Tree pod, Tree revision) {
    return Meta.labels(pod).get(Revisions.LABEL).is(Meta.name(revision));
  }

  private void step(Manager parts, Tree set, TreeMap<Long, Tree> pods, Tree current, Tree update) {
    boolean ordered = !set.at("spec.podManagementPolicy").is("Parallel");
    Predicate<Tree> serves = pod -> Pods.isActive(pod) && Pods.isAvailable(parts, set, pod, this);
    long first = set.at("spec.ordinals.start").number();
    long partition = first + set.at("spec.updateStrategy.rollingUpdate.partition").number();
    for (long ordinal = first; isWanted(set, ordinal); ordinal++) {
      Tree pod = pods.get(ordinal);
      if (pod == null) {
        Tree fresh = podOf(set, ordinal, ordinal < partition ? current : update);
        StatefulClaims.create(parts, set, fresh);
        Pods.create(parts, set, fresh);
      } else if (Meta.isTerminal(pod) && !Pods.wasJustRejected(parts, pod, this)) {
        Pods.delete(parts, set, pod);
      }
      if (ordered && (pod == null || !serves.test(pod))) {
        return;
      }
    }
    List<Tree> condemned =
        pods.descendingMap().values().stream().filter(pod -> !isWanted(set, ordinal(pod))).toList();
    condemned.stream()
        .limit(ordered ? 1 : condemned.size())
        .forEach(pod -> Pods.delete(parts, set, pod));
    if ((ordered && !condemned.isEmpty()) || set.at("spec.updateStrategy.type").is("OnDelete")) {
      return;
    }
    for (long ordinal = first + set.at("spec.replicas").number() - 1;
        ordinal >= partition;
        ordinal--) {
      Tree pod = pods.get(ordinal);
      if (pod != null && !isAt(pod, update)) {
        Pods.delete(parts, set, pod);
      }
      if (pod == null || !isAt(pod, update) || !serves.test(pod)) {
        return;
      }
    }
  }

  private Tree podOf(Tree set, long ordinal, Tree revision) {
    String podName = name.name() + "-" + ordinal;
    Tree pod =
        Pods.fromTemplate(set, Revisions.templateOf(revision))
            .withAt("metadata.name", podName)
            .withAt("spec.hostname", podName)
            .withAt("spec.subdomain", set.at("spec.serviceName").unlessZero())
            .edit(
                Meta.LABELS,
                labels ->
                    labels
                        .with(Revisions.LABEL, Meta.name(revision))
                        .with("statefulset.kubernetes.io/pod-name", podName)
                        .with("apps.kubernetes.io/pod-index", Long.toString(ordinal)));
    return StatefulClaims.mount(set, pod);
  }

  private Tree status(Manager parts, Tree set, Tree current, Tree update) {
    List<Tree> pods = Owned.by(parts, set, Resources.PODS);
    Function<Predicate<Tree>, Long> count = test -> pods.stream().filter(test).count();
    long ready = count.apply(Pods::isReady);
    long updated = count.apply(pod -> !Meta.isDeleting(pod) && isAt(pod, update));
    long wanted = set.at("spec.replicas").number();
    Tree reached =
        updated == wanted
                && ready == wanted
                && pods.size() == wanted
                && !set.at("spec.updateStrategy.type").is("OnDelete")
            ? update
            : current;
    return set.get("status")
        .with("observedGeneration", Meta.generation(set))
        .with("collisionCount", 0)
        .with("replicas", pods.size())
        .with("readyReplicas", Tree.of(ready).unlessZero())
        .with("availableReplicas", count.apply(pod -> Pods.isAvailable(parts, set, pod, this)))
        .with("updatedReplicas", Tree.of(updated).unlessZero())
        .with("updateRevision", Meta.name(update))
        .with("currentRevision", Meta.name(reached))
        .with(
            "currentReplicas",
            Tree.of(count.apply(pod -> !Meta.isDeleting(pod) && isAt(pod, reached))).unlessZero());
  }
}

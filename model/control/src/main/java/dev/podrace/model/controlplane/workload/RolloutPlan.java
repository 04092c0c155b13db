package dev.podrace.model.controlplane.workload;

import dev.podrace.model.api.tree.Amounts;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Tree;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A deployment with its replica sets, and the decision of how large each is to be.
 *
 * @param sets the oldest revision first
 */
public record RolloutPlan(Tree deployment, List<Tree> sets) {
  static final String HASH = "pod-template-hash";
  static final String PREFIX = "deployment.kubernetes.io/";
  static final String REVISION = PREFIX + "revision";
  static final String DESIRED = PREFIX + "desired-replicas";
  static final String MOST = PREFIX + "max-replicas";

  /** Sorts the sets. */
  public RolloutPlan {
    sets = sets.stream().sorted(Comparator.comparingLong(RolloutPlan::revisionOf)).toList();
  }

  static long revisionOf(Tree set) {
    return Amounts.of(Meta.annotation(set, REVISION)).longValue();
  }

  static long sizeOf(Tree set) {
    return set.at("spec.replicas").number();
  }

  long replicas() {
    return sizeOf(deployment);
  }

  boolean recreates() {
    return deployment.at("spec.strategy.type").is("Recreate");
  }

  boolean isPaused() {
    return deployment.at("spec.paused").isTrue();
  }

  /** Returns how many pods there may be above the replicas. */
  public long surge() {
    return Amounts.scaled(deployment.at("spec.strategy.rollingUpdate.maxSurge"), replicas(), true);
  }

  /** Returns how many pods must stay available. With no room either way, one may go. */
  public long leastAvailable() {
    long unavailable =
        Amounts.scaled(
            deployment.at("spec.strategy.rollingUpdate.maxUnavailable"), replicas(), false);
    return recreates()
        ? replicas()
        : Math.max(0, replicas() - (unavailable == 0 && surge() == 0 ? 1 : unavailable));
  }

  /** Returns the set that has the deployment's template. */
  Optional<Tree> current() {
    Tree template = unhashed(deployment);
    return sets.stream().filter(set -> unhashed(set).equals(template)).findFirst();
  }

  private static Tree unhashed(Tree owner) {
    return owner.at("spec.template").edit(Meta.LABELS, labels -> labels.without(HASH));
  }

  List<Tree> old() {
    Optional<Tree> current = current();
    return sets.stream().filter(set -> !Optional.of(set).equals(current)).toList();
  }

  long total(String path) {
    return sets.stream().mapToLong(set -> set.at(path).number()).sum();
  }

  /** Says whether each set's status has caught up with its spec. No step is safe before that. */
  boolean isObserved() {
    return sets.stream()
        .allMatch(set -> set.at("status.observedGeneration").equals(Meta.generation(set)));
  }

  /** Says whether the replicas have changed since the sets were last sized. */
  boolean isRescaled() {
    return sets.stream()
        .anyMatch(
            set ->
                sizeOf(set) > 0
                    && Meta.annotation(set, DESIRED).isSet()
                    && !Meta.annotation(set, DESIRED).is(Long.toString(replicas())));
  }

  /** Returns how large the current set may be, if it has this size now. */
  long room(long size) {
    if (recreates() || size > replicas()) {
      return replicas();
    }
    long taken =
        sets.stream()
            .mapToLong(set -> Math.max(sizeOf(set), set.at("status.replicas").number()))
            .sum();
    return Math.min(replicas(), size + Math.max(0, replicas() + surge() - taken));
  }

  /** Returns the old sets' next sizes. Their unavailable pods go first, as they cost nothing. */
  Map<Tree, Long> shrunk(Tree current) {
    long spare = total("spec.replicas") - leastAvailable() - (sizeOf(current) - available(current));
    long spareAvailable = sets.stream().mapToLong(RolloutPlan::available).sum() - leastAvailable();
    Map<Tree, Long> sizes = new LinkedHashMap<>();
    for (Tree set : old()) {
      long cut = Math.max(0, Math.min(spare, sizeOf(set) - available(set)));
      spare -= cut;
      sizes.put(set, sizeOf(set) - cut);
    }
    for (Map.Entry<Tree, Long> size : sizes.entrySet()) {
      long cut = Math.max(0, Math.min(spareAvailable, size.getValue()));
      spareAvailable -= cut;
      size.setValue(size.getValue() - cut);
    }
    return sizes;
  }

  private static long available(Tree set) {
    return Math.min(sizeOf(set), set.at("status.availableReplicas").number());
  }

  /** Shares a change of the replicas among the sets that have pods, by their sizes. */
  Map<Tree, Long> rescaled() {
    List<Tree> active =
        sets.stream()
            .filter(set -> sizeOf(set) > 0)
            .sorted(
                Comparator.comparingLong(RolloutPlan::sizeOf)
                    .thenComparingLong(RolloutPlan::revisionOf)
                    .reversed())
            .toList();
    if (active.size() <= 1) {
      return active.stream()
          .findFirst()
          .or(this::current)
          .or(() -> sets.stream().reduce((older, newer) -> newer))
          .map(set -> Map.of(set, replicas()))
          .orElse(Map.of());
    }
    long allowed = replicas() == 0 ? 0 : replicas() + surge();
    long left = allowed - total("spec.replicas");
    Map<Tree, Long> sizes = new LinkedHashMap<>();
    for (Tree set : active) {
      long before =
          Amounts.of(Meta.annotation(set, MOST).orElse(total("spec.replicas"))).longValue();
      long share = Math.round((double) sizeOf(set) * allowed / Math.max(1, before)) - sizeOf(set);
      long change = left > 0 ? Math.min(share, left) : left < 0 ? Math.max(share, left) : 0;
      sizes.put(set, sizeOf(set) + change);
      left -= change;
    }
    sizes.merge(active.get(0), left, (size, rest) -> Math.max(0, size + rest));
    return sizes;
  }
}

package dev.podrace.model.controlplane.cluster;

import dev.podrace.model.api.tree.Amounts;
import dev.podrace.model.api.tree.Conditions;
import dev.podrace.model.api.tree.Keys;
import dev.podrace.model.api.tree.Kinds;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.manager.Manager;
import dev.podrace.model.controlplane.manager.Pods;
import dev.podrace.model.controlplane.manager.Sync;
import java.util.List;

/** Reports on a namespace's disruption budgets. An eviction is judged by the same count, live. */
public record SyncBudgets(String namespace) implements Sync {
  /** What a budget finds. */
  public record Count(long expected, long desired, long healthy) {
    public long allowed() {
      return expected == 0 ? 0 : Math.max(0, healthy - desired);
    }

    /** Says whether the pod may go. One that is not ready costs nothing while enough others are. */
    public boolean lets(Tree budget, Tree pod) {
      return allowed() > 0
          || (!Pods.isReady(pod)
              && (budget.at("spec.unhealthyPodEvictionPolicy").is("AlwaysAllow")
                  || (desired > 0 && healthy >= desired)));
    }
  }

  @Override
  public void sync(Manager parts) {
    for (Tree budget : parts.view(Resources.BUDGETS).find(Keys.namespace(namespace))) {
      Count count = count(parts.kinds(), budget);
      Tree status =
          budget
              .get("status")
              .with("observedGeneration", Meta.generation(budget))
              .with("expectedPods", count.expected())
              .with("desiredHealthy", count.desired())
              .with("currentHealthy", count.healthy())
              .with("disruptionsAllowed", count.allowed());
      Tree condition =
          Conditions.of(
                  "DisruptionAllowed",
                  count.allowed() > 0,
                  count.allowed() > 0 ? "SufficientPods" : "InsufficientPods",
                  "")
              .with("message", "")
              .with("observedGeneration", Meta.generation(budget));
      parts.report(Resources.BUDGETS, budget, Conditions.set(status, condition, parts.now()));
    }
  }

  /**
   * Counts the budget's pods. A share is one of what their controllers want, not of what there is.
   */
  public static Count count(Kinds kinds, Tree budget) {
    List<Tree> pods = Pods.selected(kinds, Meta.namespace(budget), budget.at("spec.selector"));
    long healthy = pods.stream().filter(pod -> !Meta.isDeleting(pod) && Pods.isReady(pod)).count();
    Tree least = budget.at("spec.minAvailable");
    if (least.isSet() && !least.isText()) {
      return new Count(pods.size(), least.number(), healthy);
    }
    Tree most = budget.at("spec.maxUnavailable");
    long expected =
        !least.isSet() && !most.isSet()
            ? 0
            : pods.stream()
                .map(Meta::controller)
                .distinct()
                .flatMap(owner -> kinds.owner(Meta.namespace(budget), owner).stream())
                .map(
                    owner ->
                        Meta.controller(owner).get("kind").is("Deployment")
                            ? kinds
                                .owner(Meta.namespace(budget), Meta.controller(owner))
                                .orElse(owner)
                            : owner)
                .distinct()
                .mapToLong(owner -> owner.at("spec.replicas").number())
                .sum();
    return new Count(
        expected,
        least.isSet()
            ? Amounts.scaled(least, expected, true)
            : Math.max(0, expected - Amounts.scaled(most, expected, true)),
        healthy);
  }
}

package dev.podrace.spec.history;

import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.worker.BackOffs;
import dev.podrace.spec.fault.Disturbance;
import dev.podrace.spec.release.Profile;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.scenario.WatchedNode;
import dev.podrace.spec.world.Bound;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Grain;
import java.util.List;
import java.util.Optional;

/** One pod from its creation, for a watcher. */
public record HistoryScenario(PodManifest manifest, List<Budget> budgets, Profile profile) {
  /** So many disturbances in a run, each of any of these kinds. */
  public record Budget(int times, List<Disturbance> kinds) {
    /** Drops the order, which makes no difference. */
    public Budget {
      kinds = kinds.stream().sorted().distinct().toList();
    }
  }

  /** The budget unless the user names another. */
  public static final int USUAL_BUDGET = 2;

  /** All that can change what a watcher sees. */
  public static final List<Disturbance> ALL =
      List.of(
          Disturbance.DELETION,
          Disturbance.FORCE_DELETION,
          Disturbance.CLEAN_EXIT,
          Disturbance.CRASH,
          Disturbance.PROBE_FAILURE,
          Disturbance.READINESS_RECOVERY,
          Disturbance.IGNORED_STOP,
          Disturbance.SANDBOX_LOSS,
          Disturbance.KUBELET_RESTART,
          Disturbance.RUNTIME_FAULT,
          Disturbance.MISSING_IMAGE,
          Disturbance.HOOK_FAILURE,
          Disturbance.GATE_CHANGE);

  private static final int PULLS = 2;

  /** Drops what makes no difference, so that equal scenarios are explored once. */
  public HistoryScenario {
    manifest =
        PodManifest.of(manifest.name().name(), WatchedNode.untimed(manifest.spec()))
            .withFinalizers(manifest.finalizers());
    budgets = budgets.isEmpty() ? List.of(new Budget(0, List.of())) : List.copyOf(budgets);
  }

  /** Creates a scenario with one budget. */
  public HistoryScenario(
      PodManifest manifest, int budget, List<Disturbance> kinds, Profile profile) {
    this(manifest, List.of(new Budget(budget, kinds)), profile);
  }

  /** Returns a node with no pods yet, narrowed as for all who watch it, with the bounds of that. */
  public static NodeScenario watchedNode(Profile profile) {
    return profile
        .applyTo(WatchedNode.scenario().with(Grain.PROMPT_STATUS))
        .with(
            Bound.given(
                "a pod is bound and admitted, and is never evicted, preempted or left by its node"))
        .with(Bound.given("a container exits with 0, with 1 or, when it is killed, with 137"))
        .with(Bound.given("a probe's verdict may turn, and an active deadline pass, at any time"))
        .with(
            Bound.of(
                "an image that is missing is pulled twice, and then backs off for ever",
                HistoryScenario::limitPulls))
        .with(Bound.given("nobody edits a pod's spec, labels or annotations"));
  }

  NodeScenario.Built build() {
    NodeScenario scenario =
        watchedNode(profile)
            .pod(manifest)
            .with(
                Bound.given(
                    "nobody removes a finalizer, or writes a condition other than a readiness gate"));
    for (Budget budget : budgets) {
      scenario = scenario.allow(budget.times(), budget.kinds().toArray(Disturbance[]::new));
    }
    return scenario.buildNode(Effort.DEFAULT);
  }

  /** Otherwise the reason would go back and forth without end. */
  private static void limitPulls(ExploredNode node) {
    node.seams.replace(
        BackOffs::endWait,
        (backOffs, pod, container) -> {
          boolean spent =
              backOffs.isPullWaiting(pod, container)
                  && Optional.ofNullable(backOffs.snapshot().get(pod))
                      .map(known -> known.failedStarts().get(container))
                      .filter(failed -> failed.pullLevel() >= PULLS)
                      .isPresent();
          return !spent && backOffs.endWait(pod, container);
        });
  }
}

package dev.podrace.spec.history;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.decision.Disruptions;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Exposure;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.worker.BackOffs;
import dev.podrace.model.worker.PodWorker;
import dev.podrace.spec.fault.Disturbance;
import dev.podrace.spec.fault.Scheduling;
import dev.podrace.spec.release.CollectEvicted;
import dev.podrace.spec.release.Profile;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.scenario.WatchedNode;
import dev.podrace.spec.world.Bound;
import dev.podrace.spec.world.Cast;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Grain;
import java.util.List;
import java.util.Optional;

/** One pod from its creation, for a watcher. */
public record HistoryScenario(
    PodManifest manifest, Exposure exposure, List<Budget> budgets, Profile profile) {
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
          Disturbance.CRASH_LOOP,
          Disturbance.PROBE_FAILURE,
          Disturbance.READINESS_RECOVERY,
          Disturbance.IGNORED_STOP,
          Disturbance.SANDBOX_LOSS,
          Disturbance.KUBELET_RESTART,
          Disturbance.RUNTIME_FAULT,
          Disturbance.MISSING_IMAGE,
          Disturbance.HOOK_FAILURE,
          Disturbance.GATE_CHANGE,
          Disturbance.DEATH_BY_SIGNAL,
          Disturbance.OOM_KILL,
          Disturbance.OOM_KILL_OF_A_CHILD,
          Disturbance.START_ERROR,
          Disturbance.LATE_CONFIG,
          Disturbance.MISSING_CONFIG,
          Disturbance.NODE_PRESSURE,
          Disturbance.STORAGE_LIMIT,
          Disturbance.KUBELET_PREEMPTION,
          Disturbance.NODE_SHUTDOWN,
          Disturbance.NODE_REBOOT,
          Disturbance.ADMISSION_REJECTION,
          Disturbance.SCHEDULER_PREEMPTION,
          Disturbance.API_EVICTION,
          Disturbance.ABANDONED_EVICTION,
          Disturbance.TAINT_EVICTION,
          Disturbance.NODE_LOSS,
          Disturbance.UNSCHEDULABLE,
          Disturbance.DEBUGGING,
          Disturbance.RESIZE);

  private static final int PULLS = 2;
  private static final int SIGNALLED = 143;

  /** Drops what makes no difference, so that equal scenarios are explored once. */
  public HistoryScenario {
    manifest =
        PodManifest.of(manifest.name().name(), WatchedNode.untimed(manifest.spec()))
            .withFinalizers(manifest.finalizers());
    budgets = budgets.isEmpty() ? List.of(new Budget(0, List.of())) : List.copyOf(budgets);
  }

  /** Creates a scenario with one budget. */
  public HistoryScenario(
      PodManifest manifest,
      Exposure exposure,
      int budget,
      List<Disturbance> kinds,
      Profile profile) {
    this(manifest, exposure, List.of(new Budget(budget, kinds)), profile);
  }

  /** Returns a node with no pods yet, narrowed as for all who watch it, with the bounds of that. */
  public static NodeScenario watchedNode(Profile profile) {
    return profile
        .applyTo(WatchedNode.scenario().with(Grain.PROMPT_STATUS))
        .with(
            Bound.given(
                "a container exits with 0, 1, 128 (StartError), 137 (killed) or 143 (its stop"
                    + " signal)"))
        .with(
            Bound.of(
                "a node whose pods have been collected is never heard from again",
                node ->
                    node.seams.replace(
                        ApiServer::getPod,
                        (api, name) ->
                            api.getPod(name)
                                .filter(
                                    pod ->
                                        !pod.status()
                                            .conditions()
                                            .contains(Disruptions.COLLECTED)))))
        .with(
            Bound.of(
                "when the kubelet ends a pod for the node's sake, its first app container may die"
                    + " of its signal at no cost",
                HistoryScenario::addDeathsOfTheKilled))
        .with(Bound.given("a probe's verdict may turn, and an active deadline pass, at any time"))
        .with(
            Bound.of(
                "an image that is missing is pulled twice, and then backs off for ever",
                HistoryScenario::limitPulls))
        .with(
            Bound.given("nobody edits a pod's labels or annotations, or its spec but as a fault"));
  }

  NodeScenario.Built build() {
    NodeScenario scenario =
        watchedNode(profile)
            .pod(manifest)
            .exposedAs(exposure)
            .countingGenerations()
            // Only a removal between the worker's kill and its last look shows a lost container.
            .extend(node -> node.pauseWorkersFor(CollectEvicted.class))
            .with(
                Bound.of(
                    "a job may end with 0, and a gate be lifted, at any time or never",
                    HistoryScenario::addOrdinaryEvents))
            .with(
                Bound.given(
                    "nobody removes a finalizer, or writes a condition other than a readiness"
                        + " gate"));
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

  /** These are no disturbances, so they cost no budget. */
  private static void addOrdinaryEvents(ExploredNode node) {
    Scheduling.addTo(node);
    Pod pod = node.pods.get(0);
    for (Container job :
        Lists.without(pod.spec().containers(), each -> pod.spec().restarts(each, 0))) {
      node.actor(
              Cast.MACHINE,
              pod.uid() + "/" + job.name() + ": finish",
              () -> node.engine.proxy().exit(pod.uid(), job.name(), 0))
          .periodic()
          .atomic()
          .optional();
    }
  }

  /**
   * A real kubelet shows its reason only if a container fails, so that must not take a second
   * fault.
   */
  private static void addDeathsOfTheKilled(ExploredNode node) {
    for (Pod pod : node.pods) {
      String app = pod.spec().containers().get(0).name();
      node.actor(
              Cast.MACHINE,
              pod.uid() + "/" + app + ": die of the kill",
              () -> {
                if (node.engine.proxy().stopPeriod(pod.uid(), app).isPresent()
                    && Optional.ofNullable(node.workers.proxy().snapshot().get(pod.uid()))
                        .flatMap(PodWorker::kill)
                        .isPresent()) {
                  node.engine.proxy().exit(pod.uid(), app, SIGNALLED);
                }
              })
          .periodic()
          .atomic()
          .optional();
    }
  }
}

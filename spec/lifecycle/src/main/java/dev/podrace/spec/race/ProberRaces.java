package dev.podrace.spec.race;

import static dev.podrace.spec.fault.Disturbance.DELETION;
import static dev.podrace.spec.fault.Disturbance.PROBE_FAILURE;

import dev.podrace.explorer.Allowance;
import dev.podrace.explorer.Register;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.port.PortException;
import dev.podrace.model.port.ProbeRunner;
import dev.podrace.model.status.ProbeTarget;
import dev.podrace.model.status.StatusStore;
import dev.podrace.spec.rule.Goals;
import dev.podrace.spec.rule.ProbeRules;
import dev.podrace.spec.rule.ProgressRules;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.world.Bound;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.Cast;
import dev.podrace.spec.world.ExploredNode;
import java.time.Duration;
import java.util.List;

/** Races over whose a probe's verdict is, and how long probes go on. */
final class ProberRaces {

  private ProberRaces() {}

  static List<Race> all() {
    return List.of(replacementInheritsStarted(), probesCancelledWithSync());
  }

  static Race replacementInheritsStarted() {
    Races.Entry entry =
        new Races.Entry(
            "replacement-inherits-started",
            "A restarted container skips its startup probe",
            List.of(141155, 141342, 141473),
            "A container has passed its startup probe. It fails its liveness probe, and a new"
                + " one replaces it. The new status copies started from the old by the container's"
                + " name, so the new one counts as started from its first moment, and liveness probes"
                + " may kill it while it starts up.",
            "A verdict is carried over only if the container's id is the same.");
    NodeScenario shipped =
        new NodeScenario("The pod web runs, and has passed its startup probe.")
            .pod(
                Pods.web(
                    PodSpec.of(
                        Pods.APP
                            .withProbe(ProbeType.STARTUP, Pods.AT_ONCE)
                            .withProbe(ProbeType.LIVENESS, Pods.AT_ONCE))))
            .fromRunningPods()
            .allow(1, PROBE_FAILURE)
            .goals(
                Goals.shows(
                    "a replacement that has not started",
                    status ->
                        status.containerStatuses().stream()
                            .anyMatch(
                                app ->
                                    app.isRunning() && app.restartCount() > 0 && !app.started())));
    return Races.onNode(
        entry, ProbeRules.VERDICTS_ARE_EARNED, shipped, ProberRaces::copiesStartedByName);
  }

  static Race probesCancelledWithSync() {
    Races.Entry entry =
        new Races.Entry(
            "probes-cancelled-with-sync",
            "A pod that is shutting down stays Ready for its whole grace period",
            List.of(110309, 110191, 140881, 140882),
            "Probes run under the sync's cancellation scope, and a deletion cancels it. From"
                + " then on each probe ends in an error, and errors are discarded. A container that"
                + " fails its readiness probe in order to drain stays in service until it is killed.",
            "Probes have a life of their own. Readiness is probed until the pod has stopped.");
    NodeScenario shipped =
        new NodeScenario(
                "The pod web runs, and passes its readiness probe. Its grace period is an hour.")
            .pod(
                Pods.web(
                    PodSpec.of(Pods.APP.withProbe(ProbeType.READINESS, Pods.AT_ONCE))
                        .withTerminationGracePeriod(Duration.ofHours(1))))
            .fromRunningPods()
            .allow(1, DELETION)
            .allow(
                1,
                "a container that meets its stop signal by failing its readiness probe, and runs on",
                ProberRaces::drains)
            .with(
                Bound.given(
                    "the hour does not run out while a container that fails its probe shows as ready"))
            .goals(Goals::podIsCleanedUp)
            .goals(
                Goals.sees(
                    "a probe makes a stopping container unready",
                    Calls.to(StatusStore::setContainerReadiness),
                    (node, before) ->
                        before.get(node.engine).containers().stream()
                            .anyMatch(each -> each.stopping().isPresent())));
    return Races.onNode(
        entry, ProgressRules.READINESS_FOLLOWS_PROBE, shipped, ProberRaces::cancelsProbes);
  }

  private static void copiesStartedByName(ExploredNode node) {
    node.seams.replace(
        StatusStore::setPodStatus,
        (statuses, uid, seen) -> {
          List<ContainerStatus> before =
              statuses.get(uid).orElseThrow().pod().status().containerStatuses();
          Object changed = statuses.setPodStatus(uid, seen);
          for (ContainerStatus old : Lists.without(before, each -> !each.started())) {
            statuses
                .probeTarget(uid, old.name())
                .flatMap(ProbeTarget::instance)
                .ifPresent(id -> statuses.setContainerStartup(id, true));
          }
          return changed;
        });
  }

  private static void cancelsProbes(ExploredNode node) {
    node.seams.replace(
        ProbeRunner::probe,
        (prober, container, type) -> {
          if (node.workers.proxy().isPodTerminationRequested(container.pod())) {
            throw new PortException("context canceled");
          }
          return prober.probe(container, type);
        });
  }

  /** With no clock, "for the whole grace period" has to be "for ever". */
  private static void drains(ExploredNode node, Allowance limit) {
    Pod pod = node.pods.get(0);
    String app = Pods.APP.name();
    ProcessHost engine = node.engine.proxy();
    Register<Boolean> draining = node.model.register("draining", false).proxy();
    node.seams.replaceVoid(ProcessHost::killIfStopping, (shipped, uid, container) -> {});
    Runnable deadline =
        () -> {
          if (!draining.get()
              || node.api
                  .proxy()
                  .getPod(pod.name())
                  .filter(now -> now.status().isReady())
                  .isEmpty()) {
            engine.killIfStopping(pod.uid(), app);
          }
        };
    node.actor(Cast.MACHINE, "the grace period ends", deadline).periodic().atomic();
    Runnable drain =
        () -> {
          if (engine.stopPeriod(pod.uid(), app).isPresent()) {
            engine.ignoreStopSignal(pod.uid(), app);
            engine.setProbeResult(pod.uid(), app, ProbeType.READINESS, false);
            draining.set(true);
          }
        };
    node.disturbance(Cast.MACHINE, "the container drains", drain, limit);
  }
}

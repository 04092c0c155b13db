package dev.podrace.spec.risk;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.Register;
import dev.podrace.explorer.Shared;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.port.ProbeRunner;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Searches for a probe that kills a program which is only as slow as its manifest expects. */
record StartRisk(Workload workload, Findings findings) {
  /** A readiness probe that allows this many failures is taken to be waiting for a slow start. */
  private static final int PATIENT = 10;

  private static final int ADVISED_PERIOD = 10;
  private static final long NOT_PROBED = -1;
  private static final long UP = Long.MAX_VALUE;

  void search() {
    for (Container container : workload.longRunning()) {
      ProbeType first = container.has(ProbeType.STARTUP) ? ProbeType.STARTUP : ProbeType.LIVENESS;
      Probe readiness = container.probes().get(ProbeType.READINESS);
      if (readiness != null && container.has(first)) {
        boolean patient = first == ProbeType.LIVENESS && readiness.failureThreshold() >= PATIENT;
        long upAt = patient ? lastTry(readiness) : readiness.initialDelay().toSeconds();
        if (upAt > 0) {
          search(
              container,
              first,
              upAt,
              patient
                  ? "initialDelaySeconds and failureThreshold allow"
                  : "initialDelaySeconds expects");
        }
      }
    }
  }

  private static long lastTry(Probe probe) {
    return probe.initialDelay().toSeconds()
        + (probe.failureThreshold() - 1L) * probe.period().toSeconds();
  }

  private void search(Container container, ProbeType first, long upAt, String because) {
    String name = container.name();
    Probe killer = requireNonNull(container.probes().get(first));
    // The clock is that of the probe which kills, and a hook only puts the kill off.
    Container alone = Container.of(name, container.image());
    for (Map.Entry<ProbeType, Probe> probe : container.probes().entrySet()) {
      alone =
          probe.getKey() == ProbeType.READINESS
              ? alone
              : alone.withProbe(probe.getKey(), probe.getValue());
    }
    PodSpec spec = OneNode.alone(workload, alone);
    OneNode.search(
            findings,
            Hazard.KILLED_WHILE_STARTING,
            OneNode.starting(workload, spec),
            List.of(name),
            run -> {
              Shared<Register<Long>, Long> clock =
                  run.node.model.register("time of the last probe", NOT_PROBED);
              run.node.seams.replace(
                  ProbeRunner::probe,
                  (runner, id, type) -> {
                    long last = clock.proxy().get();
                    long now =
                        last == UP
                            ? UP
                            : last == NOT_PROBED
                                ? killer.initialDelay().toSeconds()
                                : last + killer.period().toSeconds();
                    clock.proxy().set(now < upAt ? now : UP);
                    return now >= upAt && runner.probe(id, type);
                  });
              run.alsoTell(
                  step ->
                      failure(first, killer, step.after().get(clock))
                          .filter(any -> clock.calls("set").test(step.event().call())));
              run.neverSignal(container, state -> true);
            })
        .ifPresent(
            story ->
                findings.add(
                    Hazard.KILLED_WHILE_STARTING,
                    "The "
                        + nameOf(first)
                        + " probe kills container "
                        + name
                        + " after "
                        + lastTry(killer)
                        + " s, but its readiness probe's "
                        + because
                        + " a start of "
                        + upAt
                        + " s.",
                    story,
                    List.of(
                        first == ProbeType.STARTUP
                            ? "Set failureThreshold: "
                                + triesFor(upAt, killer.period().toSeconds())
                                + " in the startupProbe of container "
                                + name
                                + "."
                            : "Give container "
                                + name
                                + " a startupProbe with its liveness probe's check, periodSeconds: "
                                + ADVISED_PERIOD
                                + " and failureThreshold: "
                                + triesFor(upAt, ADVISED_PERIOD)
                                + ".")));
  }

  /** The first failure and the last stand for those between. */
  private static Optional<String> failure(ProbeType type, Probe probe, long time) {
    String fails = "kubelet: at " + time + " s the " + nameOf(type) + " probe fails";
    if (time == probe.initialDelay().toSeconds()) {
      return Optional.of(fails + ", since the program is still starting");
    }
    return Optional.of(
            fails + " again, which makes " + probe.failureThreshold() + " times in a row")
        .filter(any -> time == lastTry(probe));
  }

  private static String nameOf(ProbeType type) {
    return type == ProbeType.STARTUP ? "startup" : "liveness";
  }

  /** Allows twice the expected time. */
  private static long triesFor(long upAt, long period) {
    return 2 * upAt / period + 2;
  }
}

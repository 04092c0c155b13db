package dev.podrace.model.prober;

import dev.podrace.model.cell.Cells;
import dev.podrace.model.cell.Change;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.ProbeType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

final class CellProbeResults implements ProbeResults {
  private final Cells<PodUid, Map<ProbeKey, ProbeRun>> pods;

  CellProbeResults(Cells<PodUid, Map<ProbeKey, ProbeRun>> pods) {
    this.pods = pods;
  }

  @Override
  public boolean firstSight(ProbeKey probe, ContainerId instance) {
    return update(probe, instance, run -> run.orElse(new ProbeRun(instance, 0, false))).changed();
  }

  @Override
  public void confirm(ProbeKey probe, ContainerId instance) {
    update(
        probe,
        instance,
        run -> run.map(known -> new ProbeRun(instance, 0, known.failed())).orElse(null));
  }

  @Override
  public boolean contradict(ProbeKey probe, ContainerId instance, int threshold) {
    Change<Map<ProbeKey, ProbeRun>> change =
        update(
            probe,
            instance,
            run -> {
              if (overturns(run, threshold)) {
                return new ProbeRun(instance, 0, probe.type() != ProbeType.READINESS);
              }
              return run.filter(ProbeRun::failed)
                  .orElse(new ProbeRun(instance, against(run) + 1, false));
            });
    return overturns(runOf(change.before(), probe, instance), threshold);
  }

  @Override
  public List<ContainerId> failedContainers(PodUid uid) {
    Map<ProbeKey, ProbeRun> runs = pods.get(uid);
    return runs == null || !PersistentMap.copyOf(runs).anyValue(ProbeRun::failed)
        ? List.of()
        : runs.values().stream().filter(ProbeRun::failed).map(ProbeRun::instance).toList();
  }

  @Override
  public void removePod(PodUid uid) {
    pods.remove(uid);
  }

  @Override
  public Map<PodUid, Map<ProbeKey, ProbeRun>> snapshot() {
    return pods.snapshot();
  }

  private static boolean overturns(Optional<ProbeRun> run, int threshold) {
    return run.filter(ProbeRun::failed).isEmpty() && against(run) + 1 >= threshold;
  }

  private static int against(Optional<ProbeRun> run) {
    return run.map(ProbeRun::against).orElse(0);
  }

  private static Optional<ProbeRun> runOf(
      @Nullable Map<ProbeKey, ProbeRun> runs, ProbeKey probe, ContainerId instance) {
    return Optional.ofNullable(runs == null ? null : runs.get(probe))
        .filter(run -> run.instance().equals(instance));
  }

  /** The decision sees no run of an earlier instance, and returns null to change nothing. */
  private Change<Map<ProbeKey, ProbeRun>> update(
      ProbeKey probe, ContainerId instance, Function<Optional<ProbeRun>, @Nullable ProbeRun> how) {
    return pods.modify(
        instance.pod(),
        Map.of(),
        runs -> {
          ProbeRun next = how.apply(runOf(runs, probe, instance));
          return next == null ? runs : PersistentMap.copyOf(runs).with(probe, next);
        });
  }
}

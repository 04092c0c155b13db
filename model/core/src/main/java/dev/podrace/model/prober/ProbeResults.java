package dev.podrace.model.prober;

import dev.podrace.model.cell.Cells;
import dev.podrace.model.component.Component;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.PodUid;
import java.util.List;
import java.util.Map;

/** What is remembered between probes. It is all tied to a container instance, never to its name. */
public interface ProbeResults extends Component<Map<PodUid, Map<ProbeKey, ProbeRun>>> {
  /** Creates a table that holds these runs. */
  static ProbeResults create(Concurrency concurrency, Map<PodUid, Map<ProbeKey, ProbeRun>> runs) {
    return new CellProbeResults(Cells.of(concurrency, runs));
  }

  /** Says whether this is the probe's first sight of the instance, so that its delay begins. */
  boolean firstSight(ProbeKey probe, ContainerId instance);

  /** Notes a result that agrees with the verdict, which ends a run. */
  void confirm(ProbeKey probe, ContainerId instance);

  /** Counts a result against the verdict, and says whether it is the one that overturns it. */
  boolean contradict(ProbeKey probe, ContainerId instance, int threshold);

  /** Returns the instances that have failed their startup or liveness probe. */
  List<ContainerId> failedContainers(PodUid uid);

  /** Forgets the pod. */
  void removePod(PodUid uid);
}

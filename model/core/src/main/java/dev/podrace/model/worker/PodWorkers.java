package dev.podrace.model.worker;

import dev.podrace.model.cell.Cells;
import dev.podrace.model.component.Component;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.Kill;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodUid;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The worker of each pod: the one owner of its lifecycle, which other loops ask. A worker holds the
 * latest update only. Whoever changes it must then wake it.
 */
public interface PodWorkers extends Component<Map<PodUid, PodWorker>> {
  /** Creates a table that holds these workers. */
  static PodWorkers create(Concurrency concurrency, Map<PodUid, PodWorker> workers) {
    return new CellPodWorkers(Cells.of(concurrency, workers));
  }

  /** Adds a worker, unless the pod has one. For the sync loop. */
  void add(PodWorker worker);

  /** Stores a newer version of the pod. A deletion or a terminal phase requests termination. */
  void updatePod(Pod pod);

  /** Notes that the pod has left config, which requests termination. */
  void removePod(PodUid uid);

  /** Drops the worker, if it is purged. */
  void forget(PodUid uid);

  /** Returns the pods that have a worker, in order. */
  List<PodUid> uids();

  /** Returns what the sync loop compares with its sources. */
  Optional<ConfiguredPod> configOf(PodUid uid);

  /** Begins a step, acting on a request to terminate. For the pod's own worker. */
  Optional<PodWorker> startWork(PodUid uid);

  /** Keeps the rest of a step while it waits, or with nothing drops what was kept. */
  void suspend(PodUid uid, Optional<SyncActions> rest);

  /** Moves a worker that is in this state on to the next. For the pod's own worker. */
  void advance(PodUid uid, PodWorker.State finished);

  /** Sets a terminating worker's grace period to zero, and says whether that changed anything. */
  boolean expireGracePeriod(PodUid uid);

  /** Requests termination for the active deadline, unless it has been requested. Says which. */
  boolean expireActiveDeadline(PodUid uid);

  /** Requests termination for the kubelet's own reason, and says whether that changed anything. */
  boolean kill(PodUid uid, Kill why);

  /** True from the request on, even while the worker is busy. False for an unknown pod. */
  boolean isPodTerminationRequested(PodUid uid);

  /** True from when the worker has acted on the request. False for an unknown pod. */
  boolean shouldPodContainersBeTerminating(PodUid uid);

  /** True while a container runs or can still be started. False for an unknown pod. */
  boolean couldHaveRunningContainers(PodUid uid);
}

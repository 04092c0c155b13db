package dev.podrace.model.status;

import dev.podrace.model.cell.Cells;
import dev.podrace.model.component.Component;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.Kill;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ContainerInfo;
import java.util.Map;
import java.util.Optional;

/**
 * The latest status of each pod. Each change is computed from the stored status in one atomic step,
 * so a worker and a probe cannot undo each other.
 *
 * <p>A method that returns a boolean says whether it changed anything; the caller must then wake
 * the status writer. All ignore a pod that was not added.
 */
public interface StatusStore extends Component<Map<PodUid, StoredStatus>> {
  /** Creates a store that holds these statuses. */
  static StatusStore create(Concurrency concurrency, Map<PodUid, StoredStatus> statuses) {
    return new CellStatusStore(Cells.of(concurrency, statuses));
  }

  /** Starts from the status that the pod carries, so that probe verdicts survive a restart. */
  void addPod(Pod pod);

  /**
   * Takes the worker's version of an edited pod: its spec, its generation and any resize that
   * waits.
   */
  boolean updatePod(Pod pod);

  /** Fails a pod that has not ended, for this reason. It is published when the pod has stopped. */
  void markKilled(PodUid uid, Kill why);

  /** Computes the status from what the worker has seen. A terminal phase stays. */
  boolean setPodStatus(PodUid uid, Observation seen);

  /**
   * Notes a container that has been started, or may have been. If the next observation lacks it, it
   * counts as having run.
   */
  void noteStart(ContainerInfo container);

  /** Sets whether a running container has passed its startup probe. */
  boolean setContainerStartup(ContainerId container, boolean started);

  /** Sets the readiness of a container that runs and has started. */
  boolean setContainerReadiness(ContainerId container, boolean ready);

  /** Lets a terminal phase be published. */
  boolean markStopped(PodUid uid);

  /**
   * Lets the API object be deleted.
   *
   * @param forGood whether to give the pod a terminal phase, and its containers a final state
   */
  boolean terminatePod(PodUid uid, boolean forGood);

  /** Returns the latest status. */
  Optional<StoredStatus> get(PodUid uid);

  /** Returns what a probe needs to know, until the pod has stopped. */
  Optional<ProbeTarget> probeTarget(PodUid uid, String container);

  /** Forgets the pod. */
  void removePod(PodUid uid);
}

package dev.podrace.model.worker;

import dev.podrace.model.cell.Cells;
import dev.podrace.model.component.Component;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.PodUid;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Holds back restarts, pulls and sandbox retries, and knows why each container has not started.
 * Timers end the waits; a kubelet restart forgets all.
 */
public interface BackOffs extends Component<Map<PodUid, PodBackOff>> {
  /** Creates a table that holds these back-offs. */
  static BackOffs create(Concurrency concurrency, Map<PodUid, PodBackOff> backOffs) {
    return new CellBackOffs(Cells.of(concurrency, backOffs));
  }

  /** Counts an exit, once for each instance. Returns the wait, if this call began one. */
  Optional<Duration> countExit(String container, ContainerId exited);

  /** Returns the names of the pod's containers that may not be restarted yet. */
  List<String> waitingContainers(PodUid uid);

  /** Counts a failed pull of the container's image, and returns the wait that this begins. */
  Duration countFailedPull(PodUid uid, String container);

  /** Says whether the container's image may not be pulled again yet. */
  boolean isPullWaiting(PodUid uid, String container);

  /** Notes why a container did not start, and says whether that is news. */
  boolean setStartError(PodUid uid, String container, StartError error);

  /** Forgets the errors and failed pulls of a container that has started. */
  void clearStartError(PodUid uid, String container);

  /** Returns the latest error of each container that has one. Beginning a wait counts as one. */
  Map<String, StartError> startErrors(PodUid uid);

  /** Ends a container's wait, and says whether it was waiting. */
  boolean endWait(PodUid uid, String container);

  /** Forgets the exits of a container that has run for long, unless it is waiting. */
  void reset(PodUid uid, String container);

  /** Begins or ends the wait for another sandbox, and says whether that changed anything. */
  boolean setSandboxWaiting(PodUid uid, boolean waiting);

  /** Says whether the pod may not have another sandbox yet. */
  boolean isSandboxWaiting(PodUid uid);

  /** Forgets the pod. */
  void removePod(PodUid uid);
}

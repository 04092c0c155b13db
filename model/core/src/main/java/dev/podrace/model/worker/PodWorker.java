package dev.podrace.model.worker;

import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Kill;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.port.SandboxInfo;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * What is known of one pod's worker.
 *
 * @param pod the latest update; of its status only a terminal phase is kept
 * @param gracePeriod present once termination is requested; it never grows, and is zero once over
 * @param removed whether the pod has left its config source
 * @param suspended what is left of a step that waits for containers to stop, or for a hook
 * @param pastDeadline whether it was the active deadline that requested termination
 * @param kill why the kubelet itself has requested it, if it has
 */
public record PodWorker(
    Pod pod,
    State state,
    Optional<Duration> gracePeriod,
    boolean removed,
    Optional<SyncActions> suspended,
    boolean pastDeadline,
    Optional<Kill> kill) {
  private static final Duration SHORTEST_GRACE = Duration.ofSeconds(1);

  /** A worker only goes forward through these. */
  public enum State {
    /** Containers may be started. */
    SYNC,
    /** No container starts any more; those that run are being stopped. */
    TERMINATING,
    /** Nothing runs, and the pod no longer counts for admission. Its volumes may be mounted. */
    TERMINATED,
    /** All is released. Dead containers stay for as long as the pod is in config. */
    FINISHED,
    /** The pod is out of config and out of the runtime. Housekeeping may forget the worker. */
    PURGED
  }

  /** Returns the worker of a pod that has been admitted. */
  public static PodWorker admitted(Pod pod) {
    return new PodWorker(
            pod, State.SYNC, Optional.empty(), false, Optional.empty(), false, Optional.empty())
        .updated(pod);
  }

  /** Returns the worker of a pod that admission refused, so that nothing of it ever ran. */
  public static PodWorker rejected(Pod pod) {
    return admitted(pod).terminating(SHORTEST_GRACE).in(State.TERMINATED);
  }

  /** Returns the worker of a pod that only the runtime knows. It has no spec worth the name. */
  public static PodWorker orphan(SandboxInfo sandbox) {
    PodSpec unknown =
        PodSpec.of(Container.of("unknown", "unknown").withRequests(sandbox.requests()));
    PodManifest manifest = PodManifest.of(sandbox.podName(), unknown);
    // As good as terminal: it starts nothing, and holds resources only while something runs.
    Pod pod =
        Pod.of(sandbox.id().pod(), manifest, sandbox.source())
            .withStatus(PodStatus.UNREPORTED.withPhase(PodPhase.FAILED, ""));
    return admitted(pod).terminating(SHORTEST_GRACE).outOfConfig();
  }

  /** Says whether a container of the pod runs or can still be started. */
  public boolean couldHaveRunningContainers() {
    return state == State.SYNC || state == State.TERMINATING;
  }

  /** Says whether the pod ends with its worker. A static pod's manifest may be put back. */
  public boolean endsForGood() {
    return !(pod.isStatic() && removed);
  }

  PodWorker updated(Pod latest) {
    if (removed) {
      return this;
    }
    PodWorker next =
        new PodWorker(latest, state, gracePeriod, false, suspended, pastDeadline, kill);
    if (latest.isDeleting()) {
      return next.terminating(latest.deletionGracePeriod().orElseThrow());
    }
    return latest.status().phase().isTerminal() ? next.terminatingInOwnTime() : next;
  }

  /** An API object goes only once its grace period is zero; a manifest goes without notice. */
  PodWorker outOfConfig() {
    PodWorker next = pod.isStatic() ? terminatingInOwnTime() : terminating(Duration.ZERO);
    return new PodWorker(pod, state, next.gracePeriod, true, suspended, pastDeadline, kill);
  }

  PodWorker terminating(Duration asked) {
    Duration floored = Collections.max(List.of(asked, SHORTEST_GRACE));
    Duration grace = Collections.min(List.of(floored, gracePeriod.orElse(floored)));
    return new PodWorker(pod, state, Optional.of(grace), removed, suspended, pastDeadline, kill);
  }

  PodWorker atStartOfWork() {
    return state == State.SYNC && gracePeriod.isPresent() ? in(State.TERMINATING) : this;
  }

  PodWorker advancedFrom(State finished) {
    State next =
        switch (finished) {
          case SYNC -> State.TERMINATING;
          case TERMINATING -> State.TERMINATED;
          case TERMINATED -> State.FINISHED;
          case FINISHED, PURGED -> State.PURGED;
        };
    return state == finished ? terminatingInOwnTime().in(next) : this;
  }

  PodWorker withSuspended(Optional<SyncActions> rest) {
    return new PodWorker(pod, state, gracePeriod, removed, rest, pastDeadline, kill);
  }

  PodWorker outOfGrace() {
    return state == State.TERMINATING
        ? new PodWorker(
            pod, state, Optional.of(Duration.ZERO), removed, suspended, pastDeadline, kill)
        : this;
  }

  PodWorker outOfTime() {
    return gracePeriod.isPresent()
        ? this
        : new PodWorker(pod, state, gracePeriod, removed, suspended, true, kill)
            .terminatingInOwnTime();
  }

  /** A pod that is ending already keeps its cause, but an urgent kill hurries it. */
  public PodWorker killed(Kill why) {
    if (!couldHaveRunningContainers()) {
      return this;
    }
    PodWorker marked =
        gracePeriod.isPresent()
            ? this
            : new PodWorker(pod, state, gracePeriod, removed, suspended, false, Optional.of(why));
    return why.isUrgent() ? marked.terminating(SHORTEST_GRACE) : marked.terminatingInOwnTime();
  }

  private PodWorker terminatingInOwnTime() {
    return gracePeriod.isPresent() ? this : terminating(pod.spec().terminationGracePeriod());
  }

  private PodWorker in(State next) {
    return new PodWorker(pod, next, gracePeriod, removed, Optional.empty(), pastDeadline, kill);
  }
}

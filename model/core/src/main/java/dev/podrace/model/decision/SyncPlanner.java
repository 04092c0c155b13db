package dev.podrace.model.decision;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerInfo.State;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.worker.SyncActions;
import dev.podrace.model.worker.SyncActions.Start;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Decides what a sync must do. Only the current sandbox's records count towards initialisation. */
public final class SyncPlanner {
  /** The newest instance, and the one before it for the last state. */
  private static final int INSTANCES_KEPT = 2;

  private final PodSpec spec;
  private final RuntimeStatus runtime;
  private final PodStatus status;
  private final List<ContainerId> failedProbes;
  private final List<ContainerInfo> kills = new ArrayList<>();
  private final List<Start> starts = new ArrayList<>();

  private SyncPlanner(Pod pod, RuntimeStatus runtime, List<ContainerId> failedProbes) {
    this.spec = pod.spec();
    this.status = pod.status();
    this.runtime = runtime;
    this.failedProbes = failedProbes;
  }

  /**
   * Returns the actions, or nothing if the pod's life is over.
   *
   * @param pod with the status that was computed from {@code runtime}
   * @param failedProbes the instances that have failed their startup or liveness probe
   */
  public static Optional<SyncActions> plan(
      Pod pod, RuntimeStatus runtime, List<ContainerId> failedProbes) {
    if (pod.status().phase().isTerminal()) {
      return Optional.empty();
    }
    SyncPlanner planner = new SyncPlanner(pod, runtime, failedProbes);
    if (pod.spec().containers().stream().allMatch(planner::isDone)) {
      return Optional.empty();
    }
    return runtime.hasUsableSandbox() ? Optional.of(planner.inSandbox()) : planner.inNewSandbox();
  }

  private Optional<SyncActions> inNewSandbox() {
    if (spec.restartPolicy() == RestartPolicy.NEVER
        && (runtime.containers().stream().anyMatch(each -> !each.is(State.CREATED))
            || status.allContainerStatuses().stream().anyMatch(ContainerStatus::isTerminated))) {
      return Optional.empty();
    }
    List<Container> first =
        spec.initContainers().isEmpty()
            ? Lists.without(spec.containers(), app -> isDone(app) || diesWithSandbox(app))
            : spec.initContainers().subList(0, 1);
    first.forEach(this::start);
    kills.addAll(runtime.possiblyRunning());
    int attempt = runtime.newestSandbox().map(newest -> newest.info().attempt() + 1).orElse(0);
    return Optional.of(actions(runtime.sandboxIds(), Optional.of(attempt), Optional.empty()));
  }

  private boolean diesWithSandbox(Container app) {
    return !spec.outlivesAKill(app)
        && runtime.instancesOf(app.name()).stream().anyMatch(ContainerRecord::mayBeRunning);
  }

  private SyncActions inSandbox() {
    SandboxId sandbox = runtime.newestSandbox().orElseThrow().info().id();
    boolean initialized =
        spec.containers().stream().anyMatch(app -> newestIn(sandbox, app).isPresent());
    boolean blocked = false;
    for (Container init : spec.initContainers()) {
      if (!blocked && (init.sidecar() || !isPassed(init, sandbox))) {
        blocked = !keepInitGoing(init, newestIn(sandbox, init)) && !initialized;
      }
    }
    for (Container app : spec.containers()) {
      if (!blocked && !isDone(app)) {
        keepRunning(app, newestIn(sandbox, app));
      }
    }
    spec.ephemeralContainers().stream().filter(this::hasNeverRun).forEach(this::start);
    return kills.isEmpty() && starts.isEmpty()
        ? SyncActions.NONE
        : actions(List.of(), Optional.empty(), Optional.of(sandbox));
  }

  /**
   * Any later container in the sandbox proves that this one succeeded, even if its record is gone.
   */
  private boolean isPassed(Container init, SandboxId sandbox) {
    List<Container> all = spec.allContainers();
    return all.subList(all.indexOf(init) + 1, all.size()).stream()
        .anyMatch(later -> newestIn(sandbox, later).isPresent());
  }

  /** Says whether the containers after this one may start. */
  private boolean keepInitGoing(Container init, Optional<ContainerRecord> newest) {
    if (init.sidecar()) {
      return keepRunning(init, newest)
          && status.container(init.name()).filter(ContainerStatus::started).isPresent();
    }
    // Under Never there is no second sandbox, so a success whose record is gone was in this one.
    boolean succeeded =
        newest.filter(each -> each.is(State.EXITED) && each.exitCode() == 0).isPresent()
            || (spec.restartPolicy() == RestartPolicy.NEVER
                && status.container(init.name()).filter(ContainerStatus::hasSucceeded).isPresent());
    if (!succeeded) {
      keepRunning(init, newest);
    }
    return succeeded;
  }

  /** Plans whatever the container needs in order to run. Says whether it needs nothing. */
  private boolean keepRunning(Container container, Optional<ContainerRecord> newest) {
    ContainerRecord live = newest.filter(ContainerRecord::mayBeRunning).orElse(null);
    if (live == null) {
      start(container);
      return false;
    }
    boolean replaced =
        live.is(State.UNKNOWN)
            || !live.image().equals(container.image())
            || (container.restartsOnResize() && Resizes.isDue(live, container));
    if (!replaced && !failedProbes.contains(live.id())) {
      return true;
    }
    kills.add(live.info());
    if (replaced || spec.outlivesAKill(container)) {
      start(container);
    }
    return false;
  }

  private boolean hasNeverRun(Container container) {
    return runtime.instancesOf(container.name()).stream().allMatch(each -> each.is(State.CREATED))
        && status.container(container.name()).filter(ContainerStatus::isTerminated).isEmpty();
  }

  /** Says whether an app container has stopped, and its policy leaves it so. */
  private boolean isDone(Container app) {
    return runtime.instancesOf(app.name()).stream().noneMatch(ContainerRecord::mayBeRunning)
        && status.container(app.name()).map(ContainerStatus::state).orElse(null)
            instanceof ContainerState.Terminated exit
        && !spec.restarts(app, exit.exitCode());
  }

  private void start(Container container) {
    Optional<ContainerRecord> newest =
        Lists.last(runtime.instancesOf(container.name()), any -> true);
    // The status remembers attempts whose records have been removed.
    int reported =
        status
            .container(container.name())
            .map(known -> known.restartCount() + (known.isTerminated() ? 1 : 0))
            .orElse(0);
    // An instance that was only created does not excuse the exit before it from the back-off.
    Optional<ContainerRecord> lastRun =
        Lists.last(runtime.instancesOf(container.name()), each -> !each.is(State.CREATED));
    boolean completed =
        spec.isOrdinaryInit(container)
            && lastRun.filter(each -> each.is(State.EXITED) && each.exitCode() == 0).isPresent();
    starts.add(
        new Start(
            container.name(),
            Math.max(reported, newest.map(each -> each.info().attempt() + 1).orElse(0)),
            lastRun.filter(each -> !completed).map(ContainerRecord::id)));
  }

  private Optional<ContainerRecord> newestIn(SandboxId sandbox, Container container) {
    return Lists.last(
        runtime.instancesOf(container.name()), each -> each.info().sandbox().equals(sandbox));
  }

  /** Adds the removal of dead containers and sandboxes that no status needs. */
  private SyncActions actions(
      List<SandboxId> stops, Optional<Integer> newAttempt, Optional<SandboxId> current) {
    List<ContainerRecord> prunable = Lists.without(runtime.containers(), each -> !isPrunable(each));
    List<SandboxId> inUse =
        Lists.without(runtime.containers(), prunable::contains).stream()
            .map(each -> each.info().sandbox())
            .toList();
    return new SyncActions(
        Optional.empty(),
        kills,
        stops,
        prunable.stream().map(ContainerRecord::id).toList(),
        Lists.without(
            runtime.sandboxIds(), id -> inUse.contains(id) || current.equals(Optional.of(id))),
        newAttempt,
        current,
        starts);
  }

  private boolean isPrunable(ContainerRecord instance) {
    List<ContainerRecord> all = runtime.instancesOf(instance.info().name());
    boolean lastExit = Lists.last(all, each -> each.is(State.EXITED)).equals(Optional.of(instance));
    return !instance.mayBeRunning()
        && !lastExit
        && all.indexOf(instance) < all.size() - INSTANCES_KEPT;
  }
}

package dev.podrace.model.status;

import static dev.podrace.model.decision.LostContainers.UNKNOWN;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.decision.LostContainers;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerState.Running;
import dev.podrace.model.pod.ContainerState.Terminated;
import dev.podrace.model.pod.ContainerState.Waiting;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.worker.StartError;
import java.util.List;
import java.util.Optional;

/** Decides what the API shows of one container. */
final class ContainerStatuses {
  private static final Waiting CREATING = new Waiting("ContainerCreating");

  private ContainerStatuses() {}

  static ContainerStatus of(Pod pod, Container container, Observation seen) {
    ContainerStatus status = inRuntime(pod, container, seen);
    StartError error = seen.startErrors().get(container.name());
    Optional<Terminated> exit =
        status.state() instanceof Terminated ended ? Optional.of(ended) : Optional.empty();
    if (error == null
        || status.isRunning()
        || exit.filter(ended -> !pod.spec().restarts(container, ended.exitCode())).isPresent()) {
      return status;
    }
    return new ContainerStatus(
        status.name(),
        status.id(),
        new Waiting(error.apiName()),
        exit.or(status::lastState),
        false,
        false,
        status.restartCount());
  }

  private static ContainerStatus inRuntime(Pod pod, Container container, Observation seen) {
    List<ContainerRecord> instances = seen.runtime().instancesOf(container.name());
    Optional<ContainerStatus> previous = pod.status().container(container.name());
    if (instances.isEmpty()) {
      return withoutInstance(pod.spec(), container, previous, seen);
    }
    ContainerRecord newest = instances.get(instances.size() - 1);
    if (!newest.mayBeRunning()
        && previous.filter(old -> old.restartCount() > newest.info().attempt()).isPresent()) {
      // Someone has removed a later instance, and this one must not take its place.
      return withoutInstance(pod.spec(), container, previous, seen);
    }
    if (newest.is(ContainerInfo.State.CREATED)
        && pod.spec().isOrdinaryInit(container)
        && pod.spec().containers().stream()
            .flatMap(app -> seen.runtime().instancesOf(app.name()).stream())
            .anyMatch(app -> app.info().sandbox().equals(newest.info().sandbox()))) {
      // Likewise, although no status says so: an app shows that a later instance succeeded.
      return withoutInstance(pod.spec(), container, previous, seen);
    }
    Optional<ContainerStatus> same =
        previous.filter(old -> old.id().equals(Optional.of(newest.id())));
    ContainerState state = stateOf(newest, same);
    Optional<Terminated> last =
        Lists.last(instances, each -> !each.equals(newest) && each.is(ContainerInfo.State.EXITED))
            .map(ContainerStatuses::exitOf);
    ContainerStatus status =
        new ContainerStatus(
            container.name(),
            Optional.of(newest.id()),
            state,
            last,
            false,
            false,
            newest.info().attempt(),
            newest.requests().filter(any -> newest.is(ContainerInfo.State.RUNNING)));
    return withProbeVerdicts(pod.spec(), container, status, same);
  }

  /** The spec says whether there is a probe; a verdict carries over only within one instance. */
  private static ContainerStatus withProbeVerdicts(
      PodSpec spec, Container container, ContainerStatus status, Optional<ContainerStatus> same) {
    if (spec.isOrdinaryInit(container)) {
      return status.withProbeVerdicts(status.isRunning(), status.hasSucceeded());
    }
    boolean started =
        status.isRunning()
            && (!container.has(ProbeType.STARTUP)
                || same.filter(ContainerStatus::started).isPresent());
    boolean ready =
        started
            && (!container.has(ProbeType.READINESS)
                || same.filter(ContainerStatus::ready).isPresent());
    return status.withProbeVerdicts(started, ready);
  }

  private static ContainerState stateOf(ContainerRecord instance, Optional<ContainerStatus> same) {
    return switch (instance.info().state()) {
      case RUNNING -> new Running();
      case EXITED -> exitOf(instance);
      // A pod that has been finalised is looked at again after a restart, and must not be undone.
      case CREATED -> same.filter(ContainerStatus::isTerminated).isPresent() ? UNKNOWN : CREATING;
      case UNKNOWN ->
          same.filter(old -> old.isRunning() || old.isTerminated()).isPresent()
              ? UNKNOWN
              : CREATING;
    };
  }

  private static Terminated exitOf(ContainerRecord instance) {
    String byCode = instance.exitCode() == 0 ? "Completed" : "Error";
    return new Terminated(
        instance.exitCode(), instance.reason().isEmpty() ? byCode : instance.reason());
  }

  private static ContainerStatus withoutInstance(
      PodSpec spec, Container container, Optional<ContainerStatus> previous, Observation seen) {
    if (previous.filter(ContainerStatus::isTerminated).isPresent()) {
      return previous.orElseThrow();
    }
    boolean appExists =
        spec.containers().stream()
            .anyMatch(app -> !seen.runtime().instancesOf(app.name()).isEmpty());
    if (spec.isOrdinaryInit(container) && appExists) {
      int restarts = previous.map(ContainerStatus::restartCount).orElse(0);
      Terminated completed = new Terminated(0, "Completed");
      return new ContainerStatus(
          container.name(), Optional.empty(), completed, Optional.empty(), false, true, restarts);
    }
    boolean vanished = previous.filter(ContainerStatus::isRunning).isPresent();
    if (vanished && !spec.restarts(container, UNKNOWN.exitCode())) {
      return LostContainers.lost(previous.orElseThrow());
    }
    Waiting waiting = spec.initContainers().isEmpty() ? CREATING : new Waiting("PodInitializing");
    Optional<Terminated> last = previous.flatMap(ContainerStatus::lastState);
    return new ContainerStatus(
        container.name(),
        Optional.empty(),
        waiting,
        vanished && last.isEmpty() ? Optional.of(UNKNOWN) : last,
        false,
        false,
        previous.map(ContainerStatus::restartCount).orElse(0)
            + (vanished && !seen.deleting() ? 1 : 0));
  }
}

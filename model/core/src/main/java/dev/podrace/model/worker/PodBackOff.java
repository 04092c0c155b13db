package dev.podrace.model.worker;

import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.pod.ContainerId;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The back-off of a pod's sandbox, and by name that of its containers and their failed starts. */
public record PodBackOff(
    boolean sandboxWaiting,
    Map<String, BackOff> containers,
    Map<String, FailedStart> failedStarts) {
  /** Nothing is held back, and nothing is remembered. */
  public static final PodBackOff NONE = new PodBackOff(false, Map.of(), Map.of());

  /** Copies the maps. */
  public PodBackOff {
    containers = PersistentMap.copyOf(containers);
    failedStarts = PersistentMap.copyOf(failedStarts);
  }

  /** Returns the names of the containers whose restart waits, in order. */
  public List<String> waitingContainers() {
    return containers.entrySet().stream()
        .filter(entry -> entry.getValue().waiting())
        .map(Map.Entry::getKey)
        .toList();
  }

  Map<String, StartError> startErrors() {
    Map<String, StartError> errors = new TreeMap<>();
    failedStarts.forEach((name, failed) -> errors.put(name, failed.error()));
    return PersistentMap.copyOf(errors);
  }

  PodBackOff withSandboxWaiting(boolean waiting) {
    return new PodBackOff(waiting, containers, failedStarts);
  }

  PodBackOff afterExit(String name, ContainerId exited) {
    BackOff known = containers.get(name);
    BackOff next = known == null ? new BackOff(exited, 0, false) : known.after(exited);
    return next.waiting() && !next.equals(known)
        ? with(name, next).afterError(name, StartError.CRASH_LOOP_BACK_OFF)
        : with(name, next);
  }

  PodBackOff afterError(String name, StartError error) {
    FailedStart known = failedStart(name);
    return with(name, new FailedStart(error, known.pullLevel(), known.pullWaiting()));
  }

  PodBackOff afterFailedPull(String name) {
    return with(name, failedStart(name).afterFailedPull());
  }

  PodBackOff afterStart(String name) {
    return new PodBackOff(
        sandboxWaiting, containers, PersistentMap.copyOf(failedStarts).without(name));
  }

  PodBackOff afterWait(String name) {
    BackOff known = containers.get(name);
    FailedStart failed = failedStarts.get(name);
    PodBackOff next =
        known == null ? this : with(name, new BackOff(known.exited(), known.level(), false));
    return failed == null
        ? next
        : next.with(name, new FailedStart(failed.error(), failed.pullLevel(), false));
  }

  PodBackOff afterLongRun(String name) {
    return waitingContainers().contains(name)
        ? this
        : new PodBackOff(
            sandboxWaiting, PersistentMap.copyOf(containers).without(name), failedStarts);
  }

  FailedStart failedStart(String name) {
    return failedStarts.getOrDefault(name, new FailedStart(StartError.IMAGE_PULL, 0, false));
  }

  private PodBackOff with(String name, BackOff backOff) {
    return new PodBackOff(
        sandboxWaiting, PersistentMap.copyOf(containers).with(name, backOff), failedStarts);
  }

  private PodBackOff with(String name, FailedStart failed) {
    return new PodBackOff(
        sandboxWaiting, containers, PersistentMap.copyOf(failedStarts).with(name, failed));
  }
}

package dev.podrace.model.worker;

import dev.podrace.model.cell.PersistentMap;
import dev.podrace.model.pod.ContainerId;
import java.util.List;
import java.util.Map;

/** The back-off of a pod's sandbox, and of its containers by name. */
public record PodBackOff(boolean sandboxWaiting, Map<String, BackOff> containers) {
  /** Nothing is held back, and nothing is remembered. */
  public static final PodBackOff NONE = new PodBackOff(false, Map.of());

  /** Copies the map. */
  public PodBackOff {
    containers = PersistentMap.copyOf(containers);
  }

  /** Returns the names of the containers that wait, in order. */
  public List<String> waitingContainers() {
    return containers.entrySet().stream()
        .filter(entry -> entry.getValue().waiting())
        .map(Map.Entry::getKey)
        .toList();
  }

  PodBackOff afterExit(String name, ContainerId exited) {
    BackOff known = containers.get(name);
    return with(name, known == null ? new BackOff(exited, 0, false) : known.after(exited));
  }

  PodBackOff afterWait(String name) {
    BackOff known = containers.get(name);
    return known == null ? this : with(name, new BackOff(known.exited(), known.level(), false));
  }

  PodBackOff afterLongRun(String name) {
    return waitingContainers().contains(name)
        ? this
        : new PodBackOff(sandboxWaiting, PersistentMap.copyOf(containers).without(name));
  }

  private PodBackOff with(String name, BackOff backOff) {
    return new PodBackOff(sandboxWaiting, PersistentMap.copyOf(containers).with(name, backOff));
  }
}

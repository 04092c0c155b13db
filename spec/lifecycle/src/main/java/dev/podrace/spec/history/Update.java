package dev.podrace.spec.history;

import dev.podrace.explorer.State;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.memory.EngineState;
import dev.podrace.model.memory.ImageHost;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.spec.world.ExploredNode;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * One version of a pod's object, and how things stood on the node when it was written.
 *
 * @param containers each init and app container, by name
 */
public record Update(Shown shown, Map<String, RealContainer> containers) {
  /** What a watcher sees. {@code generation} is 0 if nobody counts. */
  public record Shown(
      PodSpec spec,
      long generation,
      PodStatus status,
      Optional<Duration> deletionGracePeriod,
      boolean gone) {
    /** Returns what a watcher sees of this version. */
    public static Shown of(Pod pod, boolean gone) {
      // Which sandbox a container is in would tell equal statuses apart.
      PodStatus status =
          pod.status()
              .mapContainers(
                  each ->
                      new ContainerStatus(
                          each.name(),
                          each.id()
                              .map(
                                  id ->
                                      new ContainerId(
                                          id.pod(), each.name() + "-" + each.restartCount())),
                          each.state(),
                          each.lastState(),
                          each.started(),
                          each.ready(),
                          each.restartCount(),
                          each.requests()));
      return new Shown(
          pod.spec(),
          pod.generation(),
          status,
          gone ? Optional.of(Duration.ZERO) : pod.deletionGracePeriod(),
          gone);
    }
  }

  /** A container's newest instance in the runtime. */
  public record RealContainer(
      boolean hasRun, boolean running, Optional<Integer> exitCode, boolean imageMissing) {}

  /**
   * Returns the pod as it stands in a state. {@code collected} has last runs that have left the
   * runtime.
   */
  static Update of(
      ExploredNode node, State state, Pod pod, boolean gone, Map<String, Integer> collected) {
    Map<String, RealContainer> containers = new TreeMap<>();
    for (Container container : pod.spec().allContainers()) {
      Optional<ContainerRecord> newest =
          Lists.last(
                  state.get(node.engine).of(pod.uid()).containers(),
                  each ->
                      each.info().name().equals(container.name())
                          && !each.record().is(ContainerInfo.State.CREATED))
              .map(EngineState.Instance::record);
      Optional<Integer> lastExit = Optional.ofNullable(collected.get(container.name()));
      containers.put(
          container.name(),
          new RealContainer(
              newest.isPresent() || lastExit.isPresent(),
              newest.filter(ContainerRecord::mayBeRunning).isPresent(),
              lastExit.or(
                  () -> newest.filter(each -> !each.mayBeRunning()).map(ContainerRecord::exitCode)),
              state.get(node.images).of(container.image()) == ImageHost.Whereabouts.NOWHERE));
    }
    return new Update(Shown.of(pod, gone), PersistentMap.copyOf(containers));
  }

  /** Returns the same update of an object that is, or is not yet, gone. */
  Update withGone(boolean gone) {
    return new Update(
        new Shown(
            shown.spec(), shown.generation(), shown.status(), shown.deletionGracePeriod(), gone),
        containers);
  }
}

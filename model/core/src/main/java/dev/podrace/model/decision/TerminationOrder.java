package dev.podrace.model.decision;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.port.ContainerInfo;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** Decides which containers get their stop signal next. */
public final class TerminationOrder {
  /** Even a container that is out of time gets this long to act on the signal. */
  private static final Duration SHORTEST_STOP = Duration.ofSeconds(2);

  private TerminationOrder() {}

  /**
   * All but the sidecars go together; then the sidecars, last first. With no grace left, all go.
   */
  public static List<ContainerInfo> next(
      PodSpec spec, List<ContainerInfo> running, Duration grace) {
    if (grace.isZero()) {
      return running;
    }
    int turn = running.stream().mapToInt(each -> turnOf(spec, each)).max().orElse(0);
    return Lists.without(running, each -> turnOf(spec, each) != turn);
  }

  /** Returns the time that the runtime is to allow between the signal and the kill. */
  public static Duration stopTimeout(Duration grace) {
    return Collections.max(List.of(grace, SHORTEST_STOP));
  }

  /** The highest goes first. */
  private static int turnOf(PodSpec spec, ContainerInfo container) {
    return spec.container(container.name())
        .filter(Container::sidecar)
        .map(spec.initContainers()::indexOf)
        .orElse(Integer.MAX_VALUE);
  }
}

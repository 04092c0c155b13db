package dev.podrace.spec.history;

import static dev.podrace.spec.world.Words.because;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A status in one line. */
public final class StatusLine {
  private StatusLine() {}

  /** Returns all of the status that can tell it from another. */
  public static String of(PodStatus status, boolean deleting, boolean gone) {
    List<String> pod =
        new ArrayList<>(List.of(status.phase().apiName() + because(status.reason())));
    if (deleting) {
      pod.add(gone ? "gone" : "deleting");
    }
    for (PodCondition condition : status.conditions()) {
      if (condition.status() && !condition.type().equals(PodCondition.SCHEDULED)) {
        pod.add(
            condition.type().equals(PodCondition.READY_TO_START_CONTAINERS)
                ? "sandbox"
                : condition.type()
                    + because(
                        PodCondition.INITIALIZED.equals(condition.type())
                            ? ""
                            : condition.reason()));
      } else if (condition.type().equals(PodCondition.SCHEDULED)
          && status.containerStatuses().isEmpty()) {
        pod.add(condition.status() ? "scheduled" : condition.reason());
      } else if (condition.type().equals(PodCondition.DISRUPTION_TARGET)) {
        pod.add("no longer a DisruptionTarget");
      } else if (condition.type().equals(PodCondition.READY)) {
        pod.add(
            "not Ready"
                + because(
                    condition.reason().equals("ContainersNotReady") ? "" : condition.reason()));
      }
    }
    status.podIp().ifPresent(pod::add);
    if (status.observedGeneration() > 1) {
      pod.add("generation " + status.observedGeneration());
    }
    return Stream.concat(
            Stream.of(String.join(", ", pod)),
            Lists.concat(status.allContainerStatuses(), status.ephemeralContainerStatuses())
                .stream()
                .map(StatusLine::of))
        .collect(Collectors.joining("; "));
  }

  private static String of(ContainerStatus container) {
    List<String> parts = new ArrayList<>(List.of(container.name() + " " + of(container.state())));
    if (container.isRunning()) {
      parts.add(
          container.started()
              ? container.ready() ? "ready" : "started"
              : container.ready() ? "ready but not started" : "not started");
    }
    if (container.restartCount() > 0) {
      parts.add("restarts " + container.restartCount());
    }
    container.lastState().ifPresent(last -> parts.add("last " + of(last)));
    return String.join(", ", parts);
  }

  private static String of(ContainerState state) {
    if (state instanceof ContainerState.Terminated exit) {
      return "exited "
          + exit.exitCode()
          + because(List.of("Completed", "Error").contains(exit.reason()) ? "" : exit.reason());
    }
    return state instanceof ContainerState.Waiting waiting
        ? "waiting" + because(waiting.reason())
        : "running";
  }
}

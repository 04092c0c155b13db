package dev.podrace.junit.internal.pod;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.spec.history.Update;
import java.util.HashSet;
import java.util.Set;

/**
 * Something whose time a pod shows. It keeps that time for as long as it is shown.
 *
 * @param subject a condition's type or a container's name
 * @param run which of the container's runs
 * @param up whether the condition turned True, or the run began and not ended
 */
public record Fact(Detail detail, String subject, int run, boolean up) {
  public static final Fact CREATED = new Fact(Detail.CREATION_TIME, "", 0, true);
  static final Fact DELETED = new Fact(Detail.DELETION_TIME, "", 0, true);
  static final Fact ACCEPTED = new Fact(Detail.START_TIME, "", 0, true);

  /** Returns the facts of one version. */
  public static Set<Fact> in(Update.Shown shown) {
    Set<Fact> facts = new HashSet<>(Set.of(CREATED));
    shown.deletionGracePeriod().ifPresent(any -> facts.add(DELETED));
    shown.status().conditions().forEach(each -> facts.add(turned(each)));
    if (isAccepted(shown.status())) {
      facts.add(ACCEPTED);
    }
    for (ContainerStatus container :
        Lists.concat(
            shown.status().allContainerStatuses(), shown.status().ephemeralContainerStatuses())) {
      String name = container.name();
      if (showsRun(container)) {
        facts.add(started(name, container.restartCount()));
        if (container.isTerminated()) {
          facts.add(finished(name, container.restartCount()));
        }
      }
      if (container.lastState().isPresent()) {
        facts.add(started(name, lastRunOf(container)));
        facts.add(finished(name, lastRunOf(container)));
      }
    }
    return facts;
  }

  /** A kubelet dates a pod that it refuses, too. */
  static boolean isAccepted(PodStatus status) {
    return !status.containerStatuses().isEmpty()
        || !status.reason().isEmpty()
        || status.phase() == PodPhase.RUNNING;
  }

  static Fact turned(PodCondition condition) {
    return new Fact(Detail.CONDITION_TIMES, condition.type(), 0, condition.status());
  }

  static Fact started(String container, int run) {
    return new Fact(Detail.CONTAINER_TIMES, container, run, true);
  }

  static Fact finished(String container, int run) {
    return new Fact(Detail.CONTAINER_TIMES, container, run, false);
  }

  /** Returns the run that {@code lastState} tells of. The count rises only with the next one. */
  static int lastRunOf(ContainerStatus container) {
    return container.restartCount() - (showsRun(container) ? 1 : 0);
  }

  private static boolean showsRun(ContainerStatus container) {
    return container.isRunning()
        || (container.state() instanceof ContainerState.Terminated exit
            && !exit.reason().equals(ServedStatus.LOST));
  }
}

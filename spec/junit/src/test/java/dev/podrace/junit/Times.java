package dev.podrace.junit;

import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The times of a pod, as a user's code reads them. */
enum Times {
  CREATION,
  START,
  STARTED,
  FINISHED,
  READY,
  DELETION;

  Optional<Instant> of(Pod pod) {
    Optional<ContainerState> main = Pods.mainOf(pod).map(ContainerStatus::getState);
    Optional<String> text =
        switch (this) {
          case CREATION -> Optional.of(pod.getMetadata().getCreationTimestamp());
          case START -> Optional.ofNullable(pod.getStatus().getStartTime());
          case STARTED -> main.map(ContainerState::getRunning).map(run -> run.getStartedAt());
          case FINISHED -> main.map(ContainerState::getTerminated).map(run -> run.getFinishedAt());
          case READY ->
              pod.getStatus().getConditions().stream()
                  .filter(each -> each.getType().equals("Ready"))
                  .map(each -> each.getLastTransitionTime())
                  .findAny();
          case DELETION -> Optional.ofNullable(pod.getMetadata().getDeletionTimestamp());
        };
    return text.map(Instant::parse);
  }

  boolean isOld(Pod pod) {
    return of(pod)
        .filter(time -> time.isBefore(Instant.now().minus(Duration.ofDays(2))))
        .isPresent();
  }

  boolean isFresh(Pod pod) {
    return of(pod).filter(time -> time.isAfter(Instant.now().minusSeconds(60))).isPresent();
  }

  /** Returns every time that has come, by the fact that it tells of. */
  static Map<String, Instant> all(Pod pod) {
    Map<String, Instant> all = new TreeMap<>();
    put(all, "created", pod.getMetadata().getCreationTimestamp());
    put(all, "accepted", pod.getStatus().getStartTime());
    DELETION
        .of(pod)
        .map(end -> end.minusSeconds(pod.getMetadata().getDeletionGracePeriodSeconds()))
        .ifPresent(time -> all.put("deleted", time));
    pod.getStatus()
        .getConditions()
        .forEach(each -> put(all, each.getType() + each.getStatus(), each.getLastTransitionTime()));
    for (ContainerStatus container :
        Stream.concat(
                pod.getStatus().getInitContainerStatuses().stream(),
                pod.getStatus().getContainerStatuses().stream())
            .toList()) {
      if (container.getState().getRunning() != null) {
        put(
            all,
            "started " + container.getContainerID(),
            container.getState().getRunning().getStartedAt());
      }
      for (ContainerStateTerminated exit :
          Stream.of(container.getState(), container.getLastState())
              .flatMap(state -> Stream.ofNullable(state.getTerminated()))
              .toList()) {
        put(all, "started " + exit.getContainerID(), exit.getStartedAt());
        put(all, "finished " + exit.getContainerID(), exit.getFinishedAt());
      }
    }
    return all;
  }

  private static void put(Map<String, Instant> all, String fact, @Nullable String time) {
    if (time != null) {
      all.put(fact, Instant.parse(time));
    }
  }
}

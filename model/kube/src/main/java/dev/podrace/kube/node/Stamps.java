package dev.podrace.kube.node;

import static java.util.Objects.requireNonNullElse;

import dev.podrace.kube.node.NodeRuntime.Instance;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodUid;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.HostIP;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.PodStatusBuilder;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts on a status what no decision needs: times, messages and the node's address. A time comes
 * from the runtime, or else from the status that is being replaced, or else it is now.
 */
public final class Stamps {
  private static final int MESSAGES_KEPT = 4096;
  private static final List<String> UNEXPLAINED = List.of("ContainerCreating", "PodInitializing");

  private static final List<String> COME_AND_GO =
      List.of("PodResizePending", "PodResizeInProgress");

  private final NodeRuntime runtime;
  private final String nodeIp;
  private final InstantSource clock;
  private final Map<About, String> messages = Recent.map(MESSAGES_KEPT);

  /** A pod with a container's name, or with the reason for its phase. */
  private record About(PodUid pod, String subject) {}

  /** Creates stamps for the pods of one node. */
  public Stamps(NodeRuntime runtime, String nodeIp, InstantSource clock) {
    this.runtime = runtime;
    this.nodeIp = nodeIp;
    this.clock = clock;
  }

  /** Returns a time as the API spells it. */
  public static String format(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS).toString();
  }

  /** Keeps an event's message, to explain the status that follows it. */
  public void note(PodEvent event) {
    if (event.container().isEmpty() || event.reason().isWarning()) {
      String subject = event.container().orElse(event.reason().apiName());
      messages.put(new About(event.pod(), subject), event.message());
    }
  }

  /** Returns the pod's status, to stand in place of the old. What others wrote there is kept. */
  public PodStatus statusOf(Pod pod, @Nullable PodStatus replaced) {
    PodStatus old = requireNonNullElse(replaced, new PodStatus());
    PodStatus bare = StatusMapping.toApi(pod.spec(), pod.status());
    PodUid uid = pod.mirrorOf().orElse(pod.uid());
    String now = format(clock.instant());
    all(bare).forEach(each -> stamp(uid, each, old, now));
    return new PodStatusBuilder(old)
        .withPhase(bare.getPhase())
        .withReason(bare.getReason())
        .withMessage(
            bare.getReason() == null
                ? null
                : Optional.ofNullable(messages.get(new About(uid, bare.getReason())))
                    .map(
                        why ->
                            bare.getContainerStatuses().isEmpty()
                                ? "Pod was rejected: " + why
                                : why)
                    .orElse(old.getMessage()))
        .withStartTime(requireNonNullElse(old.getStartTime(), now))
        .withHostIP(nodeIp)
        .withHostIPs(new HostIP(nodeIp))
        .withPodIP(bare.getPodIP())
        .withPodIPs(bare.getPodIPs())
        .withConditions(conditions(bare.getConditions(), old.getConditions()))
        .withInitContainerStatuses(bare.getInitContainerStatuses())
        .withContainerStatuses(bare.getContainerStatuses())
        .withEphemeralContainerStatuses(bare.getEphemeralContainerStatuses())
        .withObservedGeneration(bare.getObservedGeneration())
        .build();
  }

  /** Returns the new conditions, dated, and then the old ones of other types. */
  private List<PodCondition> conditions(List<PodCondition> written, List<PodCondition> old) {
    List<PodCondition> all = new ArrayList<>(written);
    for (PodCondition condition : written) {
      condition.setLastTransitionTime(
          old.stream()
              .filter(each -> condition.getType().equals(each.getType()))
              .filter(each -> condition.getStatus().equals(each.getStatus()))
              .findFirst()
              .map(PodCondition::getLastTransitionTime)
              .orElseGet(() -> format(clock.instant())));
      // The model keeps no message, also of a condition that is someone else's.
      old.stream()
          .filter(
              each ->
                  condition.getType().equals(each.getType())
                      && condition.getStatus().equals(each.getStatus())
                      && Objects.equals(condition.getReason(), each.getReason()))
          .forEach(each -> condition.setMessage(each.getMessage()));
    }
    old.stream()
        .filter(each -> !COME_AND_GO.contains(each.getType()))
        .filter(each -> written.stream().noneMatch(ours -> ours.getType().equals(each.getType())))
        .forEach(all::add);
    return all;
  }

  private void stamp(PodUid uid, ContainerStatus status, PodStatus oldPod, String now) {
    Optional<ContainerStatus> old =
        all(oldPod).filter(each -> status.getName().equals(each.getName())).findFirst();
    List<Instance> instances = runtime.instances(uid, status.getName());
    History history = new History(instances, old, now);
    String id = status.getContainerID();
    // The spec may name another image by now than the one that this instance was made from.
    old.filter(each -> id != null && id.equals(each.getContainerID()))
        .ifPresent(each -> setImage(status, each.getImage(), each.getImageID()));
    history.instance(id).ifPresent(each -> setImage(status, each.image(), each.imageId()));
    ContainerState state = status.getState();
    if (state.getRunning() != null) {
      state.getRunning().setStartedAt(history.startOf(id));
    } else if (state.getTerminated() != null) {
      history.describe(state.getTerminated(), id);
    } else if (!UNEXPLAINED.contains(state.getWaiting().getReason())) {
      state.getWaiting().setMessage(messages.get(new About(uid, status.getName())));
    }
    ContainerStateTerminated last = status.getLastState().getTerminated();
    if (last != null) {
      // A container that waits to be restarted still has the id of the instance that exited.
      boolean backingOff =
          state.getWaiting() != null && !UNEXPLAINED.contains(state.getWaiting().getReason());
      history.describe(last, backingOff ? id : history.before(id));
    }
  }

  private static void setImage(
      ContainerStatus status, @Nullable String image, @Nullable String id) {
    if (image != null && !image.isEmpty()) {
      status.setImage(image);
    }
    status.setImageID(requireNonNullElse(id, ""));
  }

  private static Stream<ContainerStatus> all(PodStatus status) {
    return Stream.of(
            status.getInitContainerStatuses(),
            status.getContainerStatuses(),
            status.getEphemeralContainerStatuses())
        .flatMap(List::stream);
  }

  /** What is known of one container's instances. */
  private record History(List<Instance> instances, Optional<ContainerStatus> old, String now) {
    Optional<Instance> instance(@Nullable String id) {
      return instances.stream().filter(each -> each.id().equals(id)).findFirst();
    }

    @Nullable String before(@Nullable String id) {
      return instances.stream()
          .filter(each -> each.finishedAt().isPresent() && !each.id().equals(id))
          .map(Instance::id)
          .reduce((older, newer) -> newer)
          .or(() -> old.map(ContainerStatus::getContainerID).filter(each -> !each.equals(id)))
          .or(
              () ->
                  old.map(ContainerStatus::getLastState)
                      .map(ContainerState::getTerminated)
                      .map(ContainerStateTerminated::getContainerID))
          .orElse(null);
    }

    String startOf(@Nullable String id) {
      return instance(id)
          .flatMap(Instance::startedAt)
          .map(Stamps::format)
          .or(() -> reportedExit(id).map(ContainerStateTerminated::getStartedAt))
          .or(
              () ->
                  old.filter(each -> id != null && id.equals(each.getContainerID()))
                      .map(ContainerStatus::getState)
                      .map(ContainerState::getRunning)
                      .map(running -> running.getStartedAt()))
          .orElse(now);
    }

    void describe(ContainerStateTerminated exit, @Nullable String id) {
      if (id == null || StatusMapping.wasLost(exit)) {
        return;
      }
      Optional<Instance> instance = instance(id);
      exit.setContainerID(id);
      exit.setStartedAt(startOf(id));
      exit.setFinishedAt(
          instance
              .flatMap(Instance::finishedAt)
              .map(Stamps::format)
              .or(() -> reportedExit(id).map(ContainerStateTerminated::getFinishedAt))
              .orElse(now));

      instance.map(Instance::message).filter(text -> !text.isEmpty()).ifPresent(exit::setMessage);
    }

    private Optional<ContainerStateTerminated> reportedExit(@Nullable String id) {
      return old.stream()
          .flatMap(each -> Stream.of(each.getState(), each.getLastState()))
          .flatMap(state -> Optional.ofNullable(state).map(ContainerState::getTerminated).stream())
          .filter(exit -> id != null && id.equals(exit.getContainerID()))
          .findFirst();
    }
  }
}

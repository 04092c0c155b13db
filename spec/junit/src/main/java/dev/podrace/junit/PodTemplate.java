package dev.podrace.junit;

import static java.util.Objects.requireNonNullElse;

import dev.podrace.kube.ManifestException;
import dev.podrace.kube.Manifests;
import dev.podrace.kube.node.StatusMapping;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.spec.history.Update;
import dev.podrace.spec.scenario.UserPod;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A user's pod, and its versions as the API would serve them. There is no clock, so every time is
 * the same.
 */
final class PodTemplate {
  private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

  private final Pod pod;
  private final Manifests.Entry read;

  PodTemplate(Pod given) {
    this.pod = new PodBuilder(given).editOrNewMetadata().endMetadata().build();
    if (pod.getMetadata().getName() == null && pod.getMetadata().getGenerateName() == null) {
      pod.getMetadata().setName("pod");
    }
    try {
      this.read = Manifests.of(pod);
    } catch (ManifestException e) {
      throw new IllegalArgumentException("the API server would refuse " + e.getMessage(), e);
    }
    if (manifest().spec().allContainers().size() > UserPod.MAX_CONTAINERS) {
      throw new IllegalArgumentException(
          "the pod "
              + manifest().name()
              + " has more than "
              + UserPod.MAX_CONTAINERS
              + " containers, init containers included; leave out those that behave like another");
    }
  }

  PodManifest manifest() {
    return read.manifest();
  }

  boolean isSameAs(PodTemplate other) {
    return pod.equals(other.pod);
  }

  boolean hasGeneratedName() {
    return pod.getMetadata().getName() == null;
  }

  List<String> bounds() {
    return read.unmodelled().stream().map(field -> field + " is not modelled").toList();
  }

  Pod version(String uid, Update.Shown shown) {
    PodManifest manifest = manifest();
    Optional<Duration> grace = shown.deletionGracePeriod();
    return new PodBuilder(pod)
        .editMetadata()
        .withNamespace(manifest.name().namespace())
        .withName(manifest.name().name())
        .withUid(uid)
        .withCreationTimestamp(NOW.toString())
        .withDeletionTimestamp(
            grace
                .map(
                    period ->
                        NOW.plusSeconds(Math.min(period.toSeconds(), Integer.MAX_VALUE)).toString())
                .orElse(null))
        .withDeletionGracePeriodSeconds(grace.map(Duration::toSeconds).orElse(null))
        .endMetadata()
        .editSpec()
        .withNodeName(requireNonNullElse(pod.getSpec().getNodeName(), "node"))
        .withRestartPolicy(requireNonNullElse(pod.getSpec().getRestartPolicy(), "Always"))
        .withTerminationGracePeriodSeconds(manifest.spec().terminationGracePeriod().toSeconds())
        .endSpec()
        .withStatus(stamped(StatusMapping.toApi(manifest.spec(), shown.status())))
        .build();
  }

  private static PodStatus stamped(PodStatus status) {
    String now = NOW.toString();
    status.setStartTime(status.getContainerStatuses().isEmpty() ? null : now);
    status.getConditions().forEach(condition -> condition.setLastTransitionTime(now));
    for (ContainerStatus container :
        Stream.concat(
                status.getInitContainerStatuses().stream(), status.getContainerStatuses().stream())
            .toList()) {
      for (ContainerState state : List.of(container.getState(), container.getLastState())) {
        if (state.getRunning() != null) {
          state.getRunning().setStartedAt(now);
        } else if (state.getTerminated() != null) {
          state.getTerminated().setStartedAt(now);
          state.getTerminated().setFinishedAt(now);
        }
      }
    }
    return status;
  }
}

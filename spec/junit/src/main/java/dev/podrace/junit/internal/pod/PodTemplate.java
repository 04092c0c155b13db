package dev.podrace.junit.internal.pod;

import static java.util.Objects.requireNonNullElse;

import dev.podrace.kube.ManifestException;
import dev.podrace.kube.Manifests;
import dev.podrace.kube.node.StatusMapping;
import dev.podrace.model.pod.Exposure;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.spec.fault.Scheduling;
import dev.podrace.spec.history.Update;
import dev.podrace.spec.scenario.UserPod;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EphemeralContainerBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A user's pod, and its versions as the API would serve them. */
public final class PodTemplate {
  private final Pod pod;
  private final Manifests.Entry read;

  /** Takes a copy of the pod, unless the API server would refuse it or it is too large. */
  public PodTemplate(Pod given) {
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

  /** Returns what the kubelet makes of it. */
  public PodManifest manifest() {
    return read.manifest();
  }

  /** Returns what its spec lays it open to. */
  public Exposure exposure() {
    return read.exposure();
  }

  /** Says whether the two are equal in every field. */
  public boolean isSameAs(PodTemplate other) {
    return pod.equals(other.pod);
  }

  /** Says whether the API server would choose its name. */
  public boolean hasGeneratedName() {
    return pod.getMetadata().getName() == null;
  }

  /** Returns how its versions differ from real ones. */
  public List<String> bounds() {
    return Stream.concat(
            Stream.of(
                "each reason has one message, and the node one address",
                "of a spec's defaults, only the node, restart policy and grace period are filled in"),
            read.unmodelled().stream().map(field -> field + " is not modelled"))
        .toList();
  }

  /** Returns the pod as it was given. It must not be changed. */
  public Pod pod() {
    return pod;
  }

  /** Returns a version with what a file has withheld put back. */
  public Pod restore(Pod saved) {
    return new PodBuilder(saved)
        .editMetadata()
        .withAnnotations(pod.getMetadata().getAnnotations())
        .endMetadata()
        .withSpec(
            new PodSpecBuilder(servedSpec())
                .withNodeName(saved.getSpec().getNodeName())
                .withSchedulingGates(saved.getSpec().getSchedulingGates())
                .withEphemeralContainers(saved.getSpec().getEphemeralContainers())
                .build())
        .build();
  }

  /** Returns a new object for one version. */
  public Pod version(String uid, Update.Shown shown, Stamp stamp) {
    PodManifest manifest = manifest();
    Optional<Duration> grace = shown.deletionGracePeriod();
    Pod version =
        new PodBuilder(pod)
            .editMetadata()
            .withNamespace(manifest.name().namespace())
            .withName(manifest.name().name())
            .withUid(uid)
            .withResourceVersion(String.valueOf(stamp.version()))
            .withGeneration(
                shown.generation() > 0 ? shown.generation() : grace.isPresent() ? 2L : 1L)
            .withCreationTimestamp(stamp.timeOf(Fact.CREATED).toString())
            .withDeletionTimestamp(
                grace
                    .map(period -> Math.min(period.toSeconds(), Integer.MAX_VALUE))
                    .map(seconds -> stamp.timeOf(Fact.DELETED).plusSeconds(seconds).toString())
                    .orElse(null))
            .withDeletionGracePeriodSeconds(grace.map(Duration::toSeconds).orElse(null))
            .endMetadata()
            .withSpec(servedSpec(shown))
            .build();
    version.setStatus(
        new ServedStatus(
                version,
                manifest.spec().withEphemeralContainers(shown.spec().ephemeralContainers()),
                shown.status(),
                stamp)
            .build());
    return version;
  }

  private PodSpec servedSpec() {
    return new PodSpecBuilder(pod.getSpec())
        .withNodeName(requireNonNullElse(pod.getSpec().getNodeName(), "node"))
        .withRestartPolicy(requireNonNullElse(pod.getSpec().getRestartPolicy(), "Always"))
        .withTerminationGracePeriodSeconds(manifest().spec().terminationGracePeriod().toSeconds())
        .build();
  }

  /** Returns the spec with what the scheduler, a resize and a debugger have made of it. */
  private PodSpec servedSpec(Update.Shown shown) {
    PodSpec spec = servedSpec();
    if (shown.generation() > 0 && Scheduling.isUnbound(shown.status())) {
      spec.setNodeName(pod.getSpec().getNodeName());
    }
    if (!shown.status().conditions().contains(Scheduling.GATED)) {
      spec.setSchedulingGates(new ArrayList<>());
    }
    for (Container app : spec.getContainers()) {
      shown
          .spec()
          .container(app.getName())
          .map(now -> now.requests())
          .filter(
              now ->
                  shown.generation() > 1
                      && !now.equals(
                          manifest().spec().container(app.getName()).orElseThrow().requests()))
          .map(StatusMapping::toApi)
          .ifPresent(
              now -> {
                app.getResources().getRequests().putAll(now);
                app.getResources()
                    .getLimits()
                    .replaceAll((name, limit) -> now.containsKey(name) ? limit.multiply(2) : limit);
              });
    }
    if (spec.getEphemeralContainers().isEmpty()) {
      spec.setEphemeralContainers(
          shown.spec().ephemeralContainers().stream()
              .map(
                  each ->
                      new EphemeralContainerBuilder()
                          .withName(each.name())
                          .withImage(each.image())
                          .build())
              .collect(Collectors.toList()));
    }
    return spec;
  }
}

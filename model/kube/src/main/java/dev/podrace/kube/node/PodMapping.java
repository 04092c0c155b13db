package dev.podrace.kube.node;

import static java.util.Objects.requireNonNullElse;

import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads fabric8's pods as the model's. {@link StatusMapping} does their statuses. */
final class PodMapping {
  static final String MIRROR = "kubernetes.io/config.mirror";

  private PodMapping() {}

  static Pod toModel(io.fabric8.kubernetes.api.model.Pod pod, PodSpec spec) {
    ObjectMeta metadata = pod.getMetadata();
    PodUid uid = new PodUid(metadata.getUid());
    Optional<PodUid> mirrorOf = annotation(pod, MIRROR).map(PodUid::new);
    // fabric8's mock server sets a deletion timestamp with no period.
    Optional<Duration> grace =
        Optional.ofNullable(metadata.getDeletionTimestamp())
            .map(
                unused ->
                    Optional.ofNullable(metadata.getDeletionGracePeriodSeconds())
                        .map(Duration::ofSeconds)
                        .orElse(spec.terminationGracePeriod()));
    return new Pod(
        uid,
        new PodManifest(
            nameOf(pod),
            requireNonNullElse(metadata.getLabels(), Map.of()),
            requireNonNullElse(metadata.getFinalizers(), List.of()),
            spec),
        PodSource.API,
        mirrorOf,
        grace,
        StatusMapping.toModel(mirrorOf.orElse(uid), spec, pod.getStatus()),
        mirrorOf.isPresent() ? 0 : requireNonNullElse(metadata.getGeneration(), 0L));
  }

  static PodName nameOf(io.fabric8.kubernetes.api.model.Pod pod) {
    return new PodName(
        requireNonNullElse(pod.getMetadata().getNamespace(), "default"),
        pod.getMetadata().getName());
  }

  static Optional<String> annotation(io.fabric8.kubernetes.api.model.Pod pod, String key) {
    return Optional.ofNullable(pod.getMetadata().getAnnotations()).map(all -> all.get(key));
  }
}

package dev.podrace.kube.node;

import static java.util.Objects.requireNonNullElse;

import dev.podrace.kube.ManifestException;
import dev.podrace.kube.Manifests;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.ExecAction;
import io.fabric8.kubernetes.api.model.Lifecycle;
import io.fabric8.kubernetes.api.model.LifecycleHandler;
import io.fabric8.kubernetes.api.model.LifecycleHandlerBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodReadinessGate;
import io.fabric8.kubernetes.api.model.ProbeBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Converts between fabric8's pods and the model's. {@link StatusMapping} does their statuses. */
public final class PodMapping {
  static final String MIRROR = "kubernetes.io/config.mirror";

  private PodMapping() {}

  /**
   * Returns the model's view of a pod that an API server holds.
   *
   * @throws ManifestException if a real API server would have refused the pod
   */
  public static Pod toModel(io.fabric8.kubernetes.api.model.Pod pod) {
    return toModel(pod, Manifests.of(pod).manifest().spec());
  }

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
        StatusMapping.toModel(mirrorOf.orElse(uid), spec, pod.getStatus()));
  }

  /**
   * Returns a pod that reads back as this manifest. The model does not know what probes and hooks
   * do, or what volumes are, so they run {@code true} and are empty directories.
   */
  public static io.fabric8.kubernetes.api.model.Pod toApi(PodManifest manifest) {
    PodSpec spec = manifest.spec();
    return new PodBuilder()
        .withNewMetadata()
        .withNamespace(manifest.name().namespace())
        .withName(manifest.name().name())
        .withLabels(manifest.labels())
        .withFinalizers(manifest.finalizers())
        .endMetadata()
        .withNewSpec()
        .withInitContainers(spec.initContainers().stream().map(PodMapping::container).toList())
        .withContainers(spec.containers().stream().map(PodMapping::container).toList())
        .withRestartPolicy(
            switch (spec.restartPolicy()) {
              case ALWAYS -> "Always";
              case ON_FAILURE -> "OnFailure";
              case NEVER -> "Never";
            })
        .withTerminationGracePeriodSeconds(spec.terminationGracePeriod().toSeconds())
        .withHostNetwork(spec.hostNetwork() ? true : null)
        .withVolumes(
            spec.volumes().stream()
                .map(name -> new VolumeBuilder().withName(name).withNewEmptyDir().and().build())
                .toList())
        .withActiveDeadlineSeconds(spec.activeDeadline().map(Duration::toSeconds).orElse(null))
        .withReadinessGates(spec.readinessGates().stream().map(PodReadinessGate::new).toList())
        .endSpec()
        .build();
  }

  static PodName nameOf(io.fabric8.kubernetes.api.model.Pod pod) {
    return new PodName(
        requireNonNullElse(pod.getMetadata().getNamespace(), "default"),
        pod.getMetadata().getName());
  }

  static Optional<String> annotation(io.fabric8.kubernetes.api.model.Pod pod, String key) {
    return Optional.ofNullable(pod.getMetadata().getAnnotations()).map(all -> all.get(key));
  }

  private static io.fabric8.kubernetes.api.model.Container container(Container container) {
    ContainerBuilder built =
        new ContainerBuilder()
            .withName(container.name())
            .withImage(container.image())
            .withImagePullPolicy(
                switch (container.pullPolicy()) {
                  case ALWAYS -> "Always";
                  case IF_NOT_PRESENT -> "IfNotPresent";
                  case NEVER -> "Never";
                })
            .withRestartPolicy(container.sidecar() ? "Always" : null)
            .withStartupProbe(probe(container, ProbeType.STARTUP))
            .withReadinessProbe(probe(container, ProbeType.READINESS))
            .withLivenessProbe(probe(container, ProbeType.LIVENESS));
    if (container.requests().milliCpu() > 0) {
      Quantity cpu = new Quantity(container.requests().milliCpu() + "m");
      built.editOrNewResources().addToRequests("cpu", cpu).endResources();
    }
    if (container.requests().memoryBytes() > 0) {
      Quantity memory = new Quantity(Long.toString(container.requests().memoryBytes()));
      built.editOrNewResources().addToRequests("memory", memory).endResources();
    }
    if (!container.hooks().isEmpty()) {
      Lifecycle lifecycle = new Lifecycle();
      lifecycle.setPostStart(hook(container, HookType.POST_START));
      lifecycle.setPreStop(hook(container, HookType.PRE_STOP));
      built.withLifecycle(lifecycle);
    }
    return built.build();
  }

  private static io.fabric8.kubernetes.api.model.@Nullable Probe probe(
      Container container, ProbeType type) {
    Probe probe = container.probes().get(type);
    return probe == null
        ? null
        : new ProbeBuilder()
            .withExec(new ExecAction(List.of("true")))
            .withInitialDelaySeconds(Math.toIntExact(probe.initialDelay().toSeconds()))
            .withPeriodSeconds(Math.toIntExact(Math.max(1, probe.period().toSeconds())))
            .withSuccessThreshold(probe.successThreshold())
            .withFailureThreshold(probe.failureThreshold())
            .build();
  }

  private static @Nullable LifecycleHandler hook(Container container, HookType type) {
    return container.has(type)
        ? new LifecycleHandlerBuilder().withExec(new ExecAction(List.of("true"))).build()
        : null;
  }
}

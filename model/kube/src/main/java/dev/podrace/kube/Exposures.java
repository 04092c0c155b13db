package dev.podrace.kube;

import dev.podrace.model.pod.Exposure;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerPort;
import io.fabric8.kubernetes.api.model.EnvFromSource;
import io.fabric8.kubernetes.api.model.EnvVarSource;
import io.fabric8.kubernetes.api.model.PodSecurityContext;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.SecurityContext;
import io.fabric8.kubernetes.api.model.Toleration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads off a pod's spec which faults can happen to it. */
final class Exposures {
  private Exposures() {}

  static Exposure of(PodSpec spec) {
    List<Container> all =
        Stream.concat(spec.getInitContainers().stream(), spec.getContainers().stream()).toList();
    boolean limitsStorage =
        all.stream()
                .map(Container::getResources)
                .anyMatch(each -> each != null && each.getLimits().containsKey("ephemeral-storage"))
            || spec.getVolumes().stream()
                .anyMatch(
                    each ->
                        each != null
                            && each.getEmptyDir() != null
                            && each.getEmptyDir().getSizeLimit() != null);
    boolean scheduled = spec.getNodeName() == null || spec.getNodeName().isEmpty();
    return new Exposure(
        scheduled,
        scheduled && !spec.getSchedulingGates().isEmpty(),
        !spec.getNodeSelector().isEmpty()
            || (spec.getAffinity() != null && spec.getAffinity().getNodeAffinity() != null),
        !Boolean.TRUE.equals(spec.getHostNetwork())
            ? hasPort(all, ContainerPort::getHostPort)
            : hasPort(all, ContainerPort::getContainerPort),
        spec.getTolerations().stream().anyMatch(Exposures::toleratesAll),
        limitsStorage,
        all.stream()
            .filter(each -> needsAnObject(each) || needsAUser(each, spec))
            .map(Container::getName)
            .toList());
  }

  private static boolean needsAnObject(Container container) {
    return container.getEnv().stream()
            .filter(Objects::nonNull)
            .map(each -> each.getValueFrom())
            .filter(Objects::nonNull)
            .anyMatch(Exposures::isRequired)
        || container.getEnvFrom().stream().filter(Objects::nonNull).anyMatch(Exposures::isRequired);
  }

  private static boolean isRequired(EnvVarSource source) {
    return (source.getSecretKeyRef() != null
            && !Boolean.TRUE.equals(source.getSecretKeyRef().getOptional()))
        || (source.getConfigMapKeyRef() != null
            && !Boolean.TRUE.equals(source.getConfigMapKeyRef().getOptional()));
  }

  private static boolean isRequired(EnvFromSource source) {
    return (source.getSecretRef() != null
            && !Boolean.TRUE.equals(source.getSecretRef().getOptional()))
        || (source.getConfigMapRef() != null
            && !Boolean.TRUE.equals(source.getConfigMapRef().getOptional()));
  }

  /** With no user of its own, it depends on the image whether {@code runAsNonRoot} is kept. */
  private static boolean needsAUser(Container container, PodSpec spec) {
    Optional<SecurityContext> own = Optional.ofNullable(container.getSecurityContext());
    Optional<PodSecurityContext> pods = Optional.ofNullable(spec.getSecurityContext());
    return own.map(SecurityContext::getRunAsNonRoot)
            .or(() -> pods.map(PodSecurityContext::getRunAsNonRoot))
            .orElse(false)
        && own.map(SecurityContext::getRunAsUser)
                .or(() -> pods.map(PodSecurityContext::getRunAsUser))
                .orElse(0L)
            == 0;
  }

  private static boolean hasPort(
      List<Container> all, Function<ContainerPort, @Nullable Integer> number) {
    return all.stream()
        .flatMap(each -> each.getPorts().stream())
        .filter(Objects::nonNull)
        .map(number)
        .anyMatch(port -> port != null && port > 0);
  }

  private static boolean toleratesAll(@Nullable Toleration one) {
    return one != null
        && "Exists".equals(one.getOperator())
        && Objects.toString(one.getKey(), "").isEmpty()
        && List.of("", "NoExecute").contains(Objects.toString(one.getEffect(), ""))
        && one.getTolerationSeconds() == null;
  }
}

package dev.podrace.kube.node;

import dev.podrace.model.Kubelet;
import dev.podrace.model.control.ContainerScript;
import dev.podrace.model.pod.PodUid;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The in-memory runtime, whose containers play the scripts in their pods' annotations. */
public final class ScriptedRuntime implements NodeRuntime {
  /** The annotation that scripts every app container of a pod. */
  public static final String ALL_CONTAINERS = "podrace.dev/script";

  /** Followed by a container's name, the annotation that scripts that one. */
  public static final String ONE_CONTAINER = "script.podrace.dev/";

  private final BiFunction<Pod, String, Optional<ContainerScript>> given;

  /** Creates a runtime that goes by the annotations alone. */
  public ScriptedRuntime() {
    this((pod, container) -> Optional.empty());
  }

  /** Creates a runtime that first asks the function, with a pod and a container's name. */
  public ScriptedRuntime(BiFunction<Pod, String, Optional<ContainerScript>> given) {
    this.given = given;
  }

  @Override
  public void plugInto(Kubelet.Builder kubelet, Pods pods) {
    kubelet.scripts(
        (uid, container) ->
            pods.find(uid)
                .flatMap(pod -> given.apply(pod, container).or(() -> annotated(pod, container))));
  }

  /** It runs any pod, but not one whose script is wrong. */
  @Override
  public Optional<String> unsupported(Pod pod) {
    Map<String, String> annotations =
        Objects.requireNonNullElse(pod.getMetadata().getAnnotations(), Map.of());
    List<String> keys =
        Stream.concat(
                pod.getSpec().getInitContainers().stream(), pod.getSpec().getContainers().stream())
            .map(container -> ONE_CONTAINER + container.getName())
            .toList();
    for (Map.Entry<String, String> annotation : annotations.entrySet()) {
      String key = annotation.getKey();
      String place = "metadata.annotations." + key + ": ";
      if (key.equals(ALL_CONTAINERS) || keys.contains(key)) {
        try {
          ContainerScript.parse(annotation.getValue());
        } catch (IllegalArgumentException e) {
          return Optional.of(place + e.getMessage());
        }
      } else if (key.startsWith(ONE_CONTAINER)) {
        return Optional.of(place + "the pod has no container of that name");
      }
    }
    return Optional.empty();
  }

  @Override
  public List<Instance> instances(PodUid pod, String container) {
    return List.of();
  }

  @Override
  public String version() {
    return "podrace://in-memory";
  }

  @Override
  public Optional<String> trouble() {
    return Optional.empty();
  }

  private static Optional<ContainerScript> annotated(Pod pod, String container) {
    boolean app =
        pod.getSpec().getContainers().stream().map(Container::getName).anyMatch(container::equals);
    return PodMapping.annotation(pod, ONE_CONTAINER + container)
        .or(() -> PodMapping.annotation(pod, ALL_CONTAINERS).filter(unused -> app))
        .map(ContainerScript::parse);
  }
}

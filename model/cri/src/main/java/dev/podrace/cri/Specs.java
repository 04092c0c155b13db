package dev.podrace.cri;

import dev.podrace.kube.node.NodeRuntime;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EphemeralContainer;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The whole pods. One that has left the config is kept while it has a sandbox, for its hooks. */
final class Specs {
  private final NodeRuntime.Pods config;
  private final Map<PodUid, Pod> kept = new ConcurrentHashMap<>();

  Specs(NodeRuntime.Pods config) {
    this.config = config;
  }

  Pod of(PodUid uid) {
    return config
        .find(uid)
        .or(() -> Optional.ofNullable(kept.get(uid)))
        .orElseThrow(() -> new PortException("the pod is no longer in the node's config"));
  }

  void keep(PodUid uid, Pod pod) {
    kept.put(uid, pod);
  }

  void keep(PodUid uid) {
    config.find(uid).ifPresent(pod -> keep(uid, pod));
  }

  void forget(PodUid uid) {
    kept.remove(uid);
  }

  static Stream<Container> containers(Pod pod) {
    return Stream.concat(
        pod.getSpec().getInitContainers().stream(), pod.getSpec().getContainers().stream());
  }

  static Container container(Pod pod, String name) {
    return Stream.concat(
            containers(pod),
            pod.getSpec().getEphemeralContainers().stream().map(Specs::asContainer))
        .filter(each -> name.equals(each.getName()))
        .findFirst()
        .orElseThrow(() -> new PortException("the pod has no container " + name));
  }

  private static Container asContainer(EphemeralContainer debugger) {
    return new ContainerBuilder()
        .withName(debugger.getName())
        .withImage(debugger.getImage())
        .withCommand(debugger.getCommand())
        .withArgs(debugger.getArgs())
        .withWorkingDir(debugger.getWorkingDir())
        .withEnv(debugger.getEnv())
        .withEnvFrom(debugger.getEnvFrom())
        .withVolumeMounts(debugger.getVolumeMounts())
        .withSecurityContext(debugger.getSecurityContext())
        .withStdin(debugger.getStdin())
        .withTty(debugger.getTty())
        .build();
  }
}

package dev.podrace.junit;

import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import java.util.Optional;

/** Pods, and questions about them, that the kit's tests share. */
final class Pods {
  private Pods() {}

  static Pod plain(String name) {
    return new PodBuilder()
        .withNewMetadata()
        .withName(name)
        .endMetadata()
        .withNewSpec()
        .addNewContainer()
        .withName("main")
        .withImage("app:1")
        .endContainer()
        .endSpec()
        .build();
  }

  static Pod job() {
    return new PodBuilder(plain("job")).editSpec().withRestartPolicy("Never").endSpec().build();
  }

  static Pod probed() {
    return new PodBuilder(plain("web"))
        .editSpec()
        .editFirstContainer()
        .withNewReadinessProbe()
        .withNewExec()
        .withCommand("true")
        .endExec()
        .endReadinessProbe()
        .endContainer()
        .endSpec()
        .build();
  }

  static String phase(Pod pod) {
    return pod.getStatus().getPhase();
  }

  static boolean isReady(Pod pod) {
    return pod.getStatus().getConditions().stream()
        .anyMatch(each -> each.getType().equals("Ready") && each.getStatus().equals("True"));
  }

  static Optional<ContainerStatus> mainOf(Pod pod) {
    return pod.getStatus().getContainerStatuses().stream().findFirst();
  }
}

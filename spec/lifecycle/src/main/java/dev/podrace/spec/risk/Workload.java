package dev.podrace.spec.risk;

import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.PodManifest;
import java.util.List;
import java.util.stream.Stream;

/**
 * A pod, or an object that makes pods.
 *
 * @param object the whole object, with the API's defaults
 * @param template the part of it that has the pod's metadata and spec
 * @param pod the same pod, as the kubelet takes it
 */
public record Workload(String kind, Tree object, Tree template, PodManifest pod) {
  static final String POD_NAME = "statefulset.kubernetes.io/pod-name";
  static final String POD_INDEX = "apps.kubernetes.io/pod-index";

  String name() {
    return pod.name().name();
  }

  String namespace() {
    return pod.name().namespace();
  }

  /** Returns a pod's labels, with those that its controller adds and a Service may select. */
  Tree labels() {
    Tree added =
        switch (kind) {
          case "StatefulSet" -> Tree.map(POD_NAME, name() + "-0", POD_INDEX, "0");
          case "Job" -> Tree.map("job-name", name(), "batch.kubernetes.io/job-name", name());
          default -> Tree.EMPTY;
        };
    return added.withAll(Tree.of(pod.labels()));
  }

  /** Returns the app containers, and then the sidecars. */
  List<Container> longRunning() {
    return Stream.concat(
            pod.spec().containers().stream(),
            pod.spec().initContainers().stream().filter(Container::sidecar))
        .toList();
  }

  /** Returns a container as it was written. */
  Tree written(Container container) {
    return template
        .at("spec.containers")
        .find("name", container.name())
        .orElse(template.at("spec.initContainers").find("name", container.name()));
  }

  long graceSeconds() {
    return pod.spec().terminationGracePeriod().toSeconds();
  }
}

package dev.podrace.spec.scenario;

import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.spec.world.Grain;

/** Pods and scenarios that the tests of the node's rules share. */
final class Samples {
  static final Container APP = Container.of("app", "image");
  static final Container INIT = Container.of("init", "image");
  static final Container SIDECAR = Container.of("sidecar", "image").asSidecar();
  static final Probe AT_ONCE = Probe.DEFAULT.withFailureThreshold(1);
  static final PodSpec PLAIN = PodSpec.of(APP);
  static final PodSpec JOB = PLAIN.withRestartPolicy(RestartPolicy.NEVER);

  private Samples() {}

  static NodeScenario created(PodSpec spec) {
    return new NodeScenario("").pod(PodManifest.of("web", spec));
  }

  static NodeScenario running(PodSpec spec) {
    return created(spec).fromRunningPods();
  }

  static NodeScenario staticPod(PodSpec spec) {
    return new NodeScenario("").staticPod(PodManifest.of("web", spec));
  }

  /** A running static pod, and a second version that an edit can bring. */
  static NodeScenario twoVersions() {
    return staticPod(PLAIN)
        .staticPod(PodManifest.of("web", PLAIN).withLabel("revision", "2"))
        .fromRunningPods();
  }

  /** Two pods, of which the node has room for one. */
  static NodeScenario rivals() {
    PodSpec large = PodSpec.of(APP.withRequests(new Resources(600, 0)));
    return created(large).pod(PodManifest.of("rival", large)).capacity(new Resources(1_000, 0));
  }

  static NodeScenario coarse(NodeScenario scenario) {
    return scenario.with(Grain.ATOMIC_RELIST, Grain.ATOMIC_STATUS_WRITE, Grain.ATOMIC_PROBES);
  }
}

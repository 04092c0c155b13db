package dev.podrace.spec.race;

import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.RestartPolicy;

/** The pods that scenarios use. */
final class Pods {
  static final Container APP = Container.of("app", "example/app");

  static final Container INIT = Container.of("init", "example/init");
  static final Container PROXY = Container.of("proxy", "example/proxy").asSidecar();
  static final Probe AT_ONCE = Probe.DEFAULT.withFailureThreshold(1);
  static final PodSpec JOB = PodSpec.of(APP).withRestartPolicy(RestartPolicy.NEVER);

  /** Room for one pod of {@link #large}, and not for two. */
  static final Resources ONE_CORE = new Resources(1_000, 0);

  private Pods() {}

  static PodSpec large() {
    return PodSpec.of(APP.withRequests(new Resources(600, 0)));
  }

  /** A version of a static pod. As most of those, it is on the host network. */
  static PodManifest revision(int number) {
    return web(PodSpec.of(APP).onHostNetwork()).withLabel("revision", Integer.toString(number));
  }

  static PodManifest web() {
    return web(PodSpec.of(APP));
  }

  static PodManifest web(PodSpec spec) {
    return PodManifest.of("web", spec);
  }
}

package dev.podrace.spec.race;

import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;

/** The pods that scenarios use. */
final class Pods {
  static final Container APP = Container.of("app", "example/app");

  private Pods() {}

  static PodManifest web() {
    return web(PodSpec.of(APP));
  }

  static PodManifest web(PodSpec spec) {
    return PodManifest.of("web", spec);
  }
}

package dev.podrace.kube;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PullPolicy;
import java.io.ByteArrayInputStream;
import java.util.List;

/** Small manifests for the tests. */
final class Samples {
  static final String POD =
      """
      apiVersion: v1
      kind: Pod
      metadata:
        name: web
      spec:
        containers:
        - name: app
          image: nginx
      """;

  static final PodManifest WEB =
      PodManifest.of(
          "web", PodSpec.of(Container.of("app", "nginx").withPullPolicy(PullPolicy.ALWAYS)));

  private Samples() {}

  static Manifests read(String text) {
    return read(text.getBytes(UTF_8));
  }

  static Manifests read(byte[] bytes) {
    return Manifests.read("pod.yaml", new ByteArrayInputStream(bytes));
  }

  static List<PodManifest> pods(String text) {
    return read(text).pods().stream().map(Manifests.Entry::manifest).toList();
  }

  /** Returns an object named web, with its pod's spec at the end of a path. */
  static String object(String version, String kind, String path, String spec) {
    String[] keys = path.split("\\.", -1);
    return "apiVersion: %s\nkind: %s\nmetadata: {name: web}\n%s: {%s%s\n"
        .formatted(version, kind, String.join(": {", keys), spec, "}".repeat(keys.length));
  }
}

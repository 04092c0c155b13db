package dev.podrace.model.controlplane.installer;

import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.RestartPolicy;
import java.util.Locale;

/**
 * The static pod that is rolled out, and the names of the pods that go with it.
 *
 * @param manifestName the name in the static pod's manifest
 * @param installerImage the image that writes a revision's manifest on a node
 */
public record Operand(PodName manifestName, String installerImage) {
  /** The label that names an installer pod's node. */
  public static final String NODE = "installer-node";

  /** Returns the name of the node's mirror pod. */
  public PodName mirrorPod(String node) {
    return inNamespace(manifestName.name() + "-" + node.toLowerCase(Locale.ROOT));
  }

  /** Returns the pod that installs a revision on a node. Its name makes it the only one. */
  public PodManifest installerPod(String node, int revision) {
    PodSpec spec =
        PodSpec.of(Container.of("installer", installerImage))
            .withRestartPolicy(RestartPolicy.NEVER);
    return PodManifest.of(inNamespace("installer-" + revision + "-" + node), spec)
        .withLabel(NODE, node)
        .withLabel(Member.REVISION, Integer.toString(revision));
  }

  private PodName inNamespace(String name) {
    return new PodName(manifestName.namespace(), name);
  }
}

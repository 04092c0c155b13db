package dev.podrace.kube;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;

/** The fields that change a real pod's life, and that a {@code PodSpec} cannot express. */
final class Unmodelled {
  private static final List<String> OF_POD =
      List.of(
          "spec.schedulingGates",
          "spec.ephemeralContainers",
          "spec.imagePullSecrets",
          "spec.resourceClaims",
          "spec.resources",
          "spec.overhead",
          "spec.priorityClassName",
          "spec.evictionResponders",
          "spec.nodeSelector",
          "spec.affinity");

  private static final List<String> OF_CONTAINER =
      List.of(
          "lifecycle.stopSignal",
          "restartPolicyRules",
          "resizePolicy",
          "startupProbe.terminationGracePeriodSeconds",
          "livenessProbe.terminationGracePeriodSeconds");

  private Unmodelled() {}

  /** Returns their paths in a pod or a pod template. */
  static List<String> in(Field template) {
    List<Field> found = new ArrayList<>();
    OF_POD.forEach(path -> found.add(template.get(path.split("\\.", -1))));
    for (String list : List.of("initContainers", "containers")) {
      for (Field container : template.get("spec", list).items()) {
        Field policy = container.get("restartPolicy");
        boolean sidecar = list.equals("initContainers") && policy.text().equals("Always");
        if (!sidecar) {
          found.add(policy);
        }
        OF_CONTAINER.forEach(path -> found.add(container.get(path.split("\\.", -1))));
      }
    }
    return found.stream().filter(Unmodelled::saysSomething).map(Field::path).toList();
  }

  private static boolean saysSomething(Field field) {
    JsonNode value = field.value();
    return field.isSet() && !(value.isContainerNode() ? value.isEmpty() : value.asText().isEmpty());
  }
}

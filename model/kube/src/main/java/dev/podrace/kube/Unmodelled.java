package dev.podrace.kube;

import com.fasterxml.jackson.databind.JsonNode;
import dev.podrace.kube.text.Field;
import java.util.ArrayList;
import java.util.List;

/** The fields that change a real pod's life, and that a {@code PodSpec} cannot express. */
final class Unmodelled {
  private static final List<String> OF_POD =
      List.of(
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
          "startupProbe.terminationGracePeriodSeconds",
          "livenessProbe.terminationGracePeriodSeconds");

  /** Those by which a Job ends its pod, removes it, or does not start it. */
  private static final List<String> OF_JOB =
      List.of(
          "spec.activeDeadlineSeconds",
          "spec.backoffLimit",
          "spec.backoffLimitPerIndex",
          "spec.maxFailedIndexes",
          "spec.podFailurePolicy",
          "spec.successPolicy",
          "spec.suspend",
          "spec.ttlSecondsAfterFinished");

  private static final List<String> OF_CRON_JOB =
      List.of("spec.concurrencyPolicy", "spec.startingDeadlineSeconds", "spec.suspend");

  /** The values by which the API writes that a field has no effect. */
  private static final List<String> IDLE = List.of("", "false", "Allow");

  /** The one action of a container's restart rule that is modelled. */
  static final String RESTART = "Restart";

  private Unmodelled() {}

  /** Returns those that the object has. */
  static List<Field> in(PodKind kind, Field object) {
    Field template = object.at(kind.templatePath);
    List<Field> found = new ArrayList<>();
    if (kind == PodKind.CRON_JOB) {
      OF_CRON_JOB.forEach(path -> found.add(object.at(path)));
      OF_JOB.forEach(path -> found.add(object.at("spec.jobTemplate." + path)));
    } else if (kind == PodKind.JOB) {
      OF_JOB.forEach(path -> found.add(object.at(path)));
    }
    OF_POD.forEach(path -> found.add(template.at(path)));
    for (String list : List.of("initContainers", "containers")) {
      for (Field container : template.get("spec").get(list).items()) {
        container.get("restartPolicyRules").items().stream()
            .filter(rule -> !rule.get("action").text().equals(RESTART))
            .forEach(found::add);
        OF_CONTAINER.forEach(path -> found.add(container.at(path)));
      }
    }
    return found.stream().filter(Unmodelled::saysSomething).toList();
  }

  static boolean saysSomething(Field field) {
    JsonNode value = field.value();
    return value.isContainerNode() ? !value.isEmpty() : !IDLE.contains(value.asText(""));
  }
}

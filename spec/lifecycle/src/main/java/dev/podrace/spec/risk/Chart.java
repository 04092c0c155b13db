package dev.podrace.spec.risk;

import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Selector;
import dev.podrace.model.api.tree.Tree;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The objects of a user's files that bear on a workload's risks. Each has its namespace.
 *
 * @param others the Services, PodDisruptionBudgets and autoscalers
 * @param invalid those of them that could not be read
 */
public record Chart(List<Workload> workloads, List<Tree> others, List<Invalid> invalid) {
  /** An object that the API would refuse, and why. */
  public record Invalid(String kind, String namespace, String reason) {}

  /** Copies the lists. */
  public Chart {
    workloads = List.copyOf(workloads);
    others = List.copyOf(others);
    invalid = List.copyOf(invalid);
  }

  /** Says whether a value is a number of pods or a percentage, as the API takes them. */
  public static boolean isCount(Tree value) {
    return value.isText()
        ? value.text().matches("\\d{1,9}%")
        : value.number(-1) >= 0 && value.number() <= Integer.MAX_VALUE;
  }

  /** Returns the Services that select the workload's pods. */
  List<Tree> servicesOf(Workload workload) {
    return beside(workload, "Service").filter(each -> selects(each, workload)).toList();
  }

  /** Returns those that would, if {@code kubectl apply -n} put the two in one namespace. */
  List<Tree> nearServicesOf(Workload workload) {
    return others.stream()
        .filter(each -> each.get("kind").is("Service") && selects(each, workload))
        .filter(
            each ->
                Meta.namespace(each).equals("default") != workload.namespace().equals("default"))
        .toList();
  }

  /**
   * Returns those that select no workload and may be meant for this one: they have its name, or it
   * has no Service and they ask about one of its labels.
   */
  List<Tree> strayServicesOf(Workload workload) {
    if (List.of("Job", "CronJob").contains(workload.kind())) {
      return List.of();
    }
    boolean unserved = servicesOf(workload).isEmpty();
    return beside(workload, "Service")
        .filter(Chart::hasPlainSelector)
        .filter(each -> workloads.stream().noneMatch(any -> selects(each, any)))
        .filter(
            each ->
                Meta.name(each).equals(workload.name())
                    || (unserved
                        && workload.pod().labels().keySet().stream()
                            .anyMatch(key -> each.at("spec.selector").get(key).isSet())))
        .toList();
  }

  /** Only the first pod of a StatefulSet is known here, so a Service for one pod tells nothing. */
  private static boolean hasPlainSelector(Tree service) {
    Tree selector = service.at("spec.selector");
    return !selector.isEmpty()
        && !service.at("spec.type").is("ExternalName")
        && !selector.get(Workload.POD_NAME).isSet()
        && !selector.get(Workload.POD_INDEX).isSet();
  }

  List<Tree> budgetsOf(Workload workload) {
    return beside(workload, "PodDisruptionBudget")
        .filter(each -> Selector.matches(each.at("spec.selector"), workload.labels()))
        .toList();
  }

  /** Returns the autoscaler that sets the workload's replicas. */
  Optional<Tree> scalerOf(Workload workload) {
    return Stream.concat(
            beside(workload, "HorizontalPodAutoscaler"), beside(workload, "ScaledObject"))
        .filter(each -> each.at("spec.scaleTargetRef.name").is(workload.name()))
        .filter(
            each -> each.at("spec.scaleTargetRef.kind").orElse("Deployment").is(workload.kind()))
        .findFirst();
  }

  /** Returns the fewest replicas that the workload runs with, if it runs at all. */
  long replicasOf(Workload workload) {
    return scalerOf(workload)
        .map(scaler -> Math.max(1, scaler.get("spec").get(minimumOf(scaler)).number()))
        .orElse(workload.object().at("spec.replicas").number(1));
  }

  static String minimumOf(Tree scaler) {
    return scaler.get("kind").is("ScaledObject") ? "minReplicaCount" : "minReplicas";
  }

  /** Says whether an object of one of these kinds is missing from what is known of the workload. */
  boolean lacks(Workload workload, String... kinds) {
    return invalid.stream()
        .anyMatch(
            each ->
                each.namespace().equals(workload.namespace())
                    && List.of(kinds).contains(each.kind()));
  }

  List<String> unread(Workload workload) {
    return invalid.stream()
        .filter(each -> each.namespace().equals(workload.namespace()))
        .map(each -> "An invalid object was left out: " + each.reason() + ".")
        .toList();
  }

  private Stream<Tree> beside(Workload workload, String kind) {
    return others.stream()
        .filter(
            each -> each.get("kind").is(kind) && Meta.namespace(each).equals(workload.namespace()));
  }

  private static boolean selects(Tree service, Workload workload) {
    Tree selector = service.at("spec.selector");
    return !selector.isEmpty()
        && !service.at("spec.type").is("ExternalName")
        && Selector.hasAll(selector, workload.labels());
  }
}

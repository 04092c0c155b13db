package dev.podrace.kube.api.admit;

import dev.podrace.kube.api.type.ApiError;
import dev.podrace.kube.api.type.ResourceType;
import dev.podrace.kube.api.type.Shape;
import dev.podrace.model.api.tree.Amounts;
import dev.podrace.model.api.tree.Conditions;
import dev.podrace.model.api.tree.Kinds;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.cluster.SyncClaims;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the server itself writes into a built-in object. No field manager owns any of it. */
public record Admission(ResourceType type, Kinds kinds, long now) {
  private static final String TEMPLATE_GENERATION = "deprecated.daemonset.template.generation";

  /** Returns the object as it is to be stored. A new one has no old. */
  public Tree admit(Tree old, Tree wanted) {
    boolean isNew = !old.exists();
    Tree object =
        isNew && type.subresources().has("status") && !type.resource().equals(Resources.NODES)
            ? wanted.with("status", blankStatus())
            : wanted;
    return switch (type.resource()) {
      case Resources.PODS -> isNew ? pod(object) : object;
      case Resources.JOBS ->
          isNew && !object.at("spec.manualSelector").isTrue() ? job(object) : object;
      case Resources.SERVICES ->
          new Addresses(type, kinds.view(Resources.SERVICES)).allocate(old, object);
      case Resources.NAMESPACES ->
          isNew
              ? Defaults.of(Resources.NAMESPACES, object)
                  .withAt("status.phase", "Active")
                  .edit(
                      "spec.finalizers",
                      all -> all.filter(each -> !each.is("kubernetes")).plus("kubernetes"))
              : object;
      case Resources.DAEMON_SETS ->
          object.edit(
              Meta.ANNOTATIONS,
              all ->
                  all.with(
                      TEMPLATE_GENERATION,
                      Long.toString(
                          Amounts.of(Meta.annotation(old, TEMPLATE_GENERATION)).longValue()
                              + (old.at("spec.template").equals(object.at("spec.template"))
                                  ? 0
                                  : 1))));
      case Resources.CLAIMS -> isNew ? claim(object) : object;
      case Resources.VOLUMES -> isNew ? object.withAt("status.phase", "Available") : object;
      case Resources.DEFINITIONS ->
          isNew ? object.with("status", Definitions.statusOf(object, now)) : object;
      default -> object;
    };
  }

  private Tree blankStatus() {
    return type.isCustom()
        ? Tree.MISSING
        : Shape.whole().of(type.schema().field("status"), Tree.EMPTY);
  }

  private Tree pod(Tree pod) {
    Tree spec = pod.get("spec");
    for (String state : List.of("not-ready", "unreachable")) {
      Tree key = Tree.of("node.kubernetes.io/" + state);
      if (spec.get("tolerations").stream()
          .noneMatch(
              each ->
                  each.get("key").orElse(key).equals(key)
                      && each.get("effect").orElse("NoExecute").is("NoExecute"))) {
        spec =
            spec.edit(
                "tolerations",
                all ->
                    all.plus(
                        Tree.map(
                            "key",
                            key,
                            "operator",
                            "Exists",
                            "effect",
                            "NoExecute",
                            "tolerationSeconds",
                            300)));
      }
    }
    Tree status = Tree.map("phase", "Pending", "qosClass", qosOf(spec));
    if (spec.has("schedulingGates")) {
      status =
          Conditions.set(
              status,
              Conditions.of(
                  "PodScheduled",
                  false,
                  "SchedulingGated",
                  "Scheduling is blocked due to non-empty scheduling gates"),
              now);
    }
    return pod.with(
            "spec",
            spec.with("priority", priorityOf(pod))
                .withDefault("preemptionPolicy", "PreemptLowerPriority"))
        .with("status", status);
  }

  private long priorityOf(Tree pod) {
    Tree name = pod.at("spec.priorityClassName");
    Optional<Tree> found =
        kinds.view("priorityclasses.scheduling.k8s.io").list().stream()
            .filter(
                each ->
                    name.isSet() ? name.is(Meta.name(each)) : each.get("globalDefault").isTrue())
            .findFirst();
    if (found.isEmpty() && name.isSet()) {
      throw ApiError.forbidden(
          type, Meta.name(pod), "no PriorityClass with name " + name.text() + " was found");
    }
    return Tree.of(found).get("value").number();
  }

  private static String qosOf(Tree spec) {
    List<Tree> all =
        Stream.concat(spec.get("containers").stream(), spec.get("initContainers").stream())
            .flatMap(
                each ->
                    Stream.of("cpu", "memory")
                        .map(
                            what ->
                                Tree.list(
                                    each.at("resources.requests." + what).orElse("0"),
                                    each.at("resources.limits." + what).orElse("0"))))
            .toList();
    return all.stream().allMatch(Tree.list("0", "0")::equals)
        ? "BestEffort"
        : all.stream().allMatch(pair -> !pair.get(0).is("0") && pair.get(0).equals(pair.get(1)))
            ? "Guaranteed"
            : "Burstable";
  }

  private static Tree job(Tree job) {
    String prefix = "batch.kubernetes.io/";
    Tree generated =
        Tree.map(
            "controller-uid",
            Meta.uid(job),
            prefix + "controller-uid",
            Meta.uid(job),
            "job-name",
            Meta.name(job),
            prefix + "job-name",
            Meta.name(job));
    Tree labels = job.at("spec.template.metadata.labels");
    return job.withAt("spec.template.metadata.labels", generated.withAll(labels))
        .edit(Meta.LABELS, own -> own.equals(labels) ? generated.withAll(labels) : own)
        .edit(
            "spec.selector.matchLabels",
            Tree.map(prefix + "controller-uid", Meta.uid(job))::withAll);
  }

  private Tree claim(Tree claim) {
    Optional<String> usual =
        kinds.view(Resources.STORAGE_CLASSES).list().stream()
            .filter(
                each ->
                    Meta.annotation(each, "storageclass.kubernetes.io/is-default-class").is("true"))
            .max(Comparator.comparingLong(Meta::version))
            .map(Meta::name);
    return claim
        .withAt("status.phase", "Pending")
        .withDefault("spec.storageClassName", usual)
        .edit(
            Meta.FINALIZERS,
            all -> all.filter(each -> !each.is(SyncClaims.PROTECTION)).plus(SyncClaims.PROTECTION));
  }
}

package dev.podrace.kube.api.admit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.podrace.kube.api.type.ApiError;
import dev.podrace.kube.api.type.Faults;
import dev.podrace.kube.api.type.ResourceType;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Selector;
import dev.podrace.model.api.tree.Tree;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Refuses an object that breaks a rule of its kind. A new object has no old. */
public final class Validation {
  private static final int MOST_REPLICAS = 30_000;
  private static final int MOST_DATA = 1024 * 1024;

  private final Faults faults = new Faults();
  private final PodRules pods = new PodRules(faults);
  private final Tree old;
  private final Tree object;
  private final Tree spec;

  private Validation(Tree old, Tree object) {
    this.old = old;
    this.object = object;
    this.spec = object.get("spec");
  }

  public static void check(ResourceType type, Tree old, Tree object) {
    Validation validation = new Validation(old, object);
    if (!old.get("metadata")
        .without("managedFields")
        .equals(object.get("metadata").without("managedFields"))) {
      MetaRules.check(validation.faults, type, old, object);
    }
    if (type.isCustom()) {
      CustomRules.check(validation.faults, type, old, object);
    } else if (!old.without("metadata", "status").equals(object.without("metadata", "status"))) {
      validation.body(type.resource());
    }
    validation.faults.refuse(type, Meta.name(object));
  }

  private void body(String resource) {
    switch (resource) {
      case Resources.PODS -> {
        pods.spec("spec", spec);
        if (old.exists()) {
          pods.update(old.get("spec"), spec);
        }
      }
      case Resources.DEPLOYMENTS -> deployment();
      case Resources.REPLICA_SETS, Resources.DAEMON_SETS -> {
        workload("Always");
        immutable("spec.selector");
      }
      case Resources.STATEFUL_SETS -> statefulSet();
      case Resources.JOBS -> job();
      case Resources.SERVICES -> service();
      case Resources.CONFIG_MAPS -> data();
      case Resources.SECRETS -> {
        data();
        immutable("type");
      }
      case Resources.CLAIMS -> claim();
      case Resources.BUDGETS -> {
        if (spec.has("minAvailable") && spec.has("maxUnavailable")) {
          faults.invalid("spec", spec, "minAvailable and maxUnavailable cannot be both set");
        }
        MetaRules.selector(faults, "spec.selector", spec.get("selector"));
      }
      case Resources.DEFINITIONS -> Definitions.check(faults, old, object);
      case "rolebindings.rbac.authorization.k8s.io",
          "clusterrolebindings.rbac.authorization.k8s.io" ->
          immutable("roleRef");
      default -> {}
    }
  }

  private void immutable(String... paths) {
    if (old.exists()) {
      faults.immutable(old, object, paths);
    }
  }

  /** Says whether an update changes the spec in more than these paths. */
  private boolean changesMoreThan(String... paths) {
    Tree rest = spec;
    for (String path : paths) {
      rest = rest.withAt(path, old.get("spec").at(path));
    }
    return old.exists() && !rest.equals(old.get("spec"));
  }

  private void workload(String... restartPolicies) {
    Tree selector = spec.get("selector");
    Tree template = spec.get("template");
    if (Math.max(spec.get("replicas").number(), spec.get("parallelism").number()) > MOST_REPLICAS) {
      throw ApiError.notImplemented(
          "a workload of more than " + MOST_REPLICAS + " pods, which would fill the heap");
    }
    faults.nonNegative(
        object, "spec.replicas", "spec.minReadySeconds", "spec.revisionHistoryLimit");
    if (!selector.isSet()) {
      faults.required("spec.selector", "");
    } else if (selector.isEmpty()) {
      faults.invalid("spec.selector", selector, "must not be empty");
    }
    MetaRules.selector(faults, "spec.selector", selector);
    if (!Selector.matches(selector, Meta.labels(template))) {
      faults.invalid(
          "spec.template.metadata.labels",
          Meta.labels(template),
          "`selector` does not match template `labels`");
    }
    MetaRules.labels(faults, "spec.template.labels", Meta.labels(template));
    MetaRules.annotations(faults, "spec.template.annotations", template.at(Meta.ANNOTATIONS));
    Tree pod = template.get("spec");
    for (Tree claim : spec.get("volumeClaimTemplates").items()) {
      pod =
          pod.edit(
              "volumes",
              all ->
                  all.filter(each -> !each.get("name").is(Meta.name(claim)))
                      .plus(Tree.map("name", Meta.name(claim))));
    }
    pods.spec("spec.template.spec", pod);
    if (restartPolicies.length > 1 && pod.get("restartPolicy").is("Always")) {
      faults.required("spec.template.spec.restartPolicy", "valid values: \"OnFailure\", \"Never\"");
    } else {
      faults.oneOf("spec.template.spec.restartPolicy", pod.get("restartPolicy"), restartPolicies);
    }
  }

  private void deployment() {
    workload("Always");
    immutable("spec.selector");
    Tree limits = spec.at("strategy.rollingUpdate");
    faults.oneOf("spec.strategy", spec.at("strategy.type"), "Recreate", "RollingUpdate");
    if (spec.at("strategy.type").is("Recreate") && limits.isSet()) {
      faults.forbidden(
          "spec.strategy.rollingUpdate", "may not be specified when strategy `type` is 'Recreate'");
    }
    for (String key : limits.keys()) {
      if (!limits.get(key).text().matches(limits.get(key).isText() ? "\\d{1,9}%" : "\\d+")) {
        faults.invalid(
            "spec.strategy.rollingUpdate." + key,
            limits.get(key),
            "must be a count or a percentage");
      }
    }
    if (limits.isSet() && limits.stream().allMatch(each -> each.text().matches("0%?"))) {
      faults.invalid(
          "spec.strategy.rollingUpdate.maxUnavailable",
          limits.get("maxUnavailable"),
          "may not be 0 when `maxSurge` is 0");
    }
    if (spec.get("progressDeadlineSeconds").number() <= spec.get("minReadySeconds").number()) {
      faults.invalid(
          "spec.progressDeadlineSeconds",
          spec.get("progressDeadlineSeconds"),
          "must be greater than minReadySeconds");
    }
  }

  private void statefulSet() {
    workload("Always");
    faults.oneOf(
        "spec.podManagementPolicy", spec.get("podManagementPolicy"), "OrderedReady", "Parallel");
    faults.nonNegative(
        object, "spec.updateStrategy.rollingUpdate.partition", "spec.ordinals.start");
    String[] mutable = {
      "replicas",
      "ordinals",
      "template",
      "updateStrategy",
      "revisionHistoryLimit",
      "persistentVolumeClaimRetentionPolicy",
      "minReadySeconds"
    };
    if (changesMoreThan(mutable)) {
      faults.forbidden(
          "spec",
          "updates to statefulset spec for fields other than "
              + Arrays.stream(mutable)
                  .map(each -> "'" + each + "'")
                  .collect(Collectors.joining(", "))
              + " are forbidden");
    }
  }

  private void job() {
    workload("OnFailure", "Never");
    faults.nonNegative(
        object,
        "spec.parallelism",
        "spec.completions",
        "spec.backoffLimit",
        "spec.activeDeadlineSeconds",
        "spec.ttlSecondsAfterFinished",
        "spec.backoffLimitPerIndex");
    faults.oneOf("spec.completionMode", spec.get("completionMode"), "NonIndexed", "Indexed");
    boolean indexed = spec.get("completionMode").is("Indexed");
    if (indexed && !spec.has("completions")) {
      faults.required("spec.completions", "when completion mode is Indexed");
    }
    Stream.of("backoffLimitPerIndex", "successPolicy")
        .filter(key -> !indexed && spec.has(key))
        .forEach(
            key ->
                faults.invalid("spec." + key, spec.get(key), "requires indexed completion mode"));
    if (spec.has("podFailurePolicy") && !spec.at("template.spec.restartPolicy").is("Never")) {
      faults.invalid(
          "spec.template.spec.restartPolicy",
          spec.at("template.spec.restartPolicy"),
          "only \"Never\" is supported when podFailurePolicy is specified");
    }
    immutable(
        "spec.selector",
        "spec.completionMode",
        "spec.podFailurePolicy",
        "spec.backoffLimitPerIndex",
        "spec.successPolicy",
        "spec.managedBy");
    if (!indexed || !spec.get("completions").equals(spec.get("parallelism"))) {
      immutable("spec.completions");
    }
    // A job that has never run may still be told where to.
    UnaryOperator<Tree> work =
        job ->
            job.at("spec.template.spec")
                .without("nodeSelector", "affinity", "tolerations", "schedulingGates");
    if (!old.at("spec.suspend").isTrue()
        || old.get("status").has("startTime")
        || !work.apply(old).equals(work.apply(object))) {
      immutable("spec.template");
    }
  }

  private void service() {
    faults.oneOf(
        "spec.type", spec.get("type"), "ClusterIP", "ExternalName", "LoadBalancer", "NodePort");
    MetaRules.labels(faults, "spec.selector", spec.get("selector"));
    if (spec.get("type").is("ExternalName")
        ? !spec.has("externalName")
        : spec.get("ports").isEmpty() && !spec.get("clusterIP").is("None")) {
      faults.required(spec.get("type").is("ExternalName") ? "spec.externalName" : "spec.ports", "");
    }
    Set<Tree> seen = new HashSet<>();
    PodRules.each(
        "spec.ports",
        spec.get("ports"),
        (at, port) -> {
          if (spec.get("ports").size() > 1 || port.has("name")) {
            MetaRules.label(faults, at + ".name", port.get("name"));
          }
          if (port.has("name") && !seen.add(port.get("name"))) {
            faults.duplicate(at + ".name", port.get("name"));
          }
          if (!seen.add(Tree.list(port.get("port"), port.get("protocol")))) {
            faults.duplicate(at, port);
          }
          pods.port(at + ".port", port.get("port"));
          pods.port(at + ".targetPort", port.get("targetPort"));
          faults.oneOf(at + ".protocol", port.get("protocol"), "SCTP", "TCP", "UDP");
        });
  }

  private void data() {
    long size = 0;
    for (String field : List.of("data", "binaryData")) {
      Tree data = object.get(field);
      data.keys().stream()
          .filter(key -> !key.matches("[-._a-zA-Z0-9]{1,253}") || key.matches("\\.|\\.\\..*"))
          .forEach(
              key ->
                  faults.invalid(
                      field + "[" + key + "]",
                      Tree.of(key),
                      "a key must have only letters, digits, '-', '_' and '.'"));
      boolean encoded = field.equals("binaryData") || object.get("kind").is("Secret");
      size +=
          data.stream()
              .mapToLong(
                  value ->
                      encoded
                          ? value.text().length() * 3L / 4
                          : value.text().getBytes(UTF_8).length)
              .sum();
    }
    if (size > MOST_DATA) {
      faults.add("TooLong", "data", "Too long", "may not be more than " + MOST_DATA + " bytes");
    }
    Stream.of("immutable", "data", "binaryData")
        .filter(field -> old.get("immutable").isTrue() && !old.get(field).equals(object.get(field)))
        .forEach(field -> faults.forbidden(field, "field is immutable when `immutable` is set"));
  }

  private void claim() {
    if (spec.get("accessModes").isEmpty()) {
      faults.required("spec.accessModes", "at least 1 access mode is required");
    }
    if (!spec.at("resources.requests").has("storage")) {
      faults.required("spec.resources[storage]", "");
    }
    if (changesMoreThan(old.at("status.phase").is("Bound") ? "resources" : "volumeName")) {
      faults.forbidden(
          "spec", "spec is immutable after creation except resources.requests for bound claims");
    }
  }
}

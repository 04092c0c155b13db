package dev.podrace.kube.api.admit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import java.util.Base64;
import java.util.List;
import java.util.function.UnaryOperator;

/** The defaults of the built-in kinds that their OpenAPI does not state. */
public final class Defaults {
  private static final int FILE_MODE = 420;
  private static final String TEMPLATE = "spec.template.spec";

  private Defaults() {}

  public static Tree of(String resource, Tree object) {
    return switch (resource) {
      case Resources.PODS -> object.edit("spec", spec -> pod(podSpec(spec)));
      case Resources.DEPLOYMENTS ->
          rolling(
                  replicated(object),
                  "spec.strategy",
                  Tree.map("maxSurge", "25%", "maxUnavailable", "25%"))
              .withDefault("spec.revisionHistoryLimit", 10)
              .withDefault("spec.progressDeadlineSeconds", 600);
      case Resources.REPLICA_SETS -> replicated(object);
      case Resources.STATEFUL_SETS -> statefulSet(replicated(object));
      case Resources.DAEMON_SETS ->
          rolling(
                  object.edit(TEMPLATE, Defaults::podSpec),
                  "spec.updateStrategy",
                  Tree.map("maxSurge", 0, "maxUnavailable", 1))
              .withDefault("spec.revisionHistoryLimit", 10);
      case Resources.JOBS -> job(object.edit(TEMPLATE, Defaults::podSpec));
      case Resources.CRON_JOBS ->
          object
              .edit("spec.jobTemplate." + TEMPLATE, Defaults::podSpec)
              .edit(
                  "spec",
                  fill(
                      "concurrencyPolicy",
                      "Allow",
                      "suspend",
                      false,
                      "successfulJobsHistoryLimit",
                      3,
                      "failedJobsHistoryLimit",
                      1));
      case Resources.SERVICES -> object.edit("spec", Defaults::service);
      case Resources.SECRETS -> secret(object);
      case Resources.CLAIMS -> claim(object);
      case Resources.VOLUMES ->
          object.edit(
              "spec", fill("persistentVolumeReclaimPolicy", "Retain", "volumeMode", "Filesystem"));
      case Resources.STORAGE_CLASSES ->
          fill("reclaimPolicy", "Delete", "volumeBindingMode", "Immediate").apply(object);
      case Resources.NAMESPACES ->
          object.edit(
              Meta.LABELS,
              labels -> labels.with("kubernetes.io/metadata.name", object.at("metadata.name")));
      case Resources.ENDPOINTS ->
          each(object, "subsets", subset -> each(subset, "ports", fill("protocol", "TCP")));
      case Resources.SLICES -> each(object, "ports", fill("name", "", "protocol", "TCP"));
      case Resources.DEFINITIONS -> Definitions.withDefaults(object);
      case "rolebindings.rbac.authorization.k8s.io",
          "clusterrolebindings.rbac.authorization.k8s.io" ->
          each(
              object.edit(
                  "roleRef",
                  ref ->
                      ref.with(
                          "apiGroup",
                          ref.get("apiGroup").unlessZero().orElse("rbac.authorization.k8s.io"))),
              "subjects",
              subject ->
                  subject.get("kind").is("ServiceAccount")
                      ? subject
                      : subject.withDefault("apiGroup", "rbac.authorization.k8s.io"));
      default -> object;
    };
  }

  /** Returns what sets these keys of a map, if there is the map and they are not set. */
  private static UnaryOperator<Tree> fill(Object... pairs) {
    return map -> {
      Tree filled = map;
      for (int i = 0; map.isMap() && i < pairs.length; i += 2) {
        filled = filled.withDefault((String) pairs[i], pairs[i + 1]);
      }
      return filled;
    };
  }

  private static Tree each(Tree object, String path, UnaryOperator<Tree> change) {
    return object.edit(path, items -> items.mapItems(change));
  }

  private static Tree containers(Tree spec, UnaryOperator<Tree> change) {
    return each(each(spec, "containers", change), "initContainers", change);
  }

  private static Tree replicated(Tree object) {
    return object.edit(TEMPLATE, Defaults::podSpec).withDefault("spec.replicas", 1);
  }

  private static Tree rolling(Tree object, String path, Tree limits) {
    return object.edit(
        path,
        strategy ->
            strategy.get("type").orElse("RollingUpdate").is("RollingUpdate")
                ? strategy.with("type", "RollingUpdate").edit("rollingUpdate", limits::withAll)
                : strategy);
  }

  private static Tree podSpec(Tree spec) {
    Tree account = spec.get("serviceAccountName").orElse(spec.get("serviceAccount"));
    Tree filled =
        fill(
                "dnsPolicy",
                "ClusterFirst",
                "restartPolicy",
                "Always",
                "schedulerName",
                "default-scheduler",
                "securityContext",
                Tree.EMPTY,
                "terminationGracePeriodSeconds",
                30)
            .apply(spec);
    return each(
        containers(
            filled.with("serviceAccountName", account).with("serviceAccount", account),
            Defaults::container),
        "volumes",
        Defaults::volume);
  }

  private static Tree container(Tree container) {
    String image = container.get("image").text();
    boolean floats =
        image.replaceFirst("@.*", "").endsWith(":latest")
            || !(image.isEmpty() || image.substring(image.lastIndexOf('/') + 1).contains(":"));
    Tree filled =
        fill(
                "imagePullPolicy",
                floats ? "Always" : "IfNotPresent",
                "terminationMessagePath",
                "/dev/termination-log",
                "terminationMessagePolicy",
                "File")
            .apply(container);
    UnaryOperator<Tree> http = fill("path", "/", "scheme", "HTTP");
    for (String probe : List.of("livenessProbe", "readinessProbe", "startupProbe")) {
      filled =
          filled
              .edit(
                  probe,
                  fill(
                      "timeoutSeconds",
                      1,
                      "periodSeconds",
                      10,
                      "successThreshold",
                      1,
                      "failureThreshold",
                      3))
              .edit(probe + ".httpGet", http);
    }
    return each(
        filled.edit("lifecycle.postStart.httpGet", http).edit("lifecycle.preStop.httpGet", http),
        "env",
        variable -> variable.edit("valueFrom.fieldRef", fill("apiVersion", "v1")));
  }

  private static Tree volume(Tree volume) {
    Tree filled = volume.size() == 1 ? volume.with("emptyDir", Tree.EMPTY) : volume;
    for (String source : List.of("secret", "configMap", "downwardAPI", "projected")) {
      filled = filled.edit(source, fill("defaultMode", FILE_MODE));
    }
    UnaryOperator<Tree> fields =
        holder ->
            each(
                holder,
                "downwardAPI.items",
                item -> item.edit("fieldRef", fill("apiVersion", "v1")));
    return each(
        fields.apply(filled).edit("hostPath", fill("type", "")),
        "projected.sources",
        source ->
            fields.apply(source).edit("serviceAccountToken", fill("expirationSeconds", 3600)));
  }

  /** These are for a pod, and not for a template. */
  private static Tree pod(Tree spec) {
    return containers(
        spec.withDefault("enableServiceLinks", true),
        container ->
            each(
                    container,
                    "ports",
                    port ->
                        spec.get("hostNetwork").isTrue()
                            ? port.withDefault("hostPort", port.get("containerPort"))
                            : port)
                .edit(
                    "resources",
                    resources ->
                        resources.has("limits")
                            ? resources.edit("requests", resources.get("limits")::withAll)
                            : resources));
  }

  private static Tree statefulSet(Tree set) {
    Tree filled =
        set.at("spec.updateStrategy").has("type")
            ? set.edit("spec.updateStrategy.rollingUpdate", fill("partition", 0))
            : rolling(set, "spec.updateStrategy", Tree.map("partition", 0));
    return each(
            filled,
            "spec.volumeClaimTemplates",
            each -> claim(each).with("apiVersion", "v1").with("kind", "PersistentVolumeClaim"))
        .edit(
            "spec",
            fill(
                "podManagementPolicy",
                "OrderedReady",
                "revisionHistoryLimit",
                10,
                "persistentVolumeClaimRetentionPolicy.whenDeleted",
                "Retain",
                "persistentVolumeClaimRetentionPolicy.whenScaled",
                "Retain"));
  }

  private static Tree claim(Tree claim) {
    return claim
        .withDefault("spec.volumeMode", "Filesystem")
        .withDefault("status.phase", "Pending");
  }

  private static Tree job(Tree job) {
    Tree spec = job.get("spec");
    return each(
            job,
            "spec.podFailurePolicy.rules",
            rule ->
                each(
                    rule,
                    "onPodConditions",
                    each -> each.with("status", each.get("status").unlessZero().orElse("True"))))
        .withDefault(Meta.LABELS, job.at("spec.template.metadata.labels"))
        .edit(
            "spec",
            fill(
                "completions",
                Tree.when(!spec.has("parallelism"), 1),
                "parallelism",
                1,
                "backoffLimit",
                spec.has("backoffLimitPerIndex") ? Integer.MAX_VALUE : 6,
                "completionMode",
                "NonIndexed",
                "suspend",
                false,
                "manualSelector",
                false,
                "podReplacementPolicy",
                spec.has("podFailurePolicy") ? "Failed" : "TerminatingOrFailed"));
  }

  private static Tree service(Tree given) {
    Tree spec =
        each(
            fill("type", "ClusterIP", "sessionAffinity", "None").apply(given),
            "ports",
            port -> port.withDefault("targetPort", port.get("port")));
    Tree type = spec.get("type");
    return fill(
            "internalTrafficPolicy",
            Tree.when(!type.is("ExternalName"), "Cluster"),
            "externalTrafficPolicy",
            Tree.when(type.is("NodePort") || type.is("LoadBalancer"), "Cluster"),
            "allocateLoadBalancerNodePorts",
            Tree.when(type.is("LoadBalancer"), true))
        .apply(
            spec.get("sessionAffinity").is("None")
                ? spec.without("sessionAffinityConfig")
                : spec.withDefault("sessionAffinityConfig.clientIP.timeoutSeconds", 10_800));
  }

  private static Tree secret(Tree secret) {
    Tree plain = secret.get("stringData");
    Tree data = secret.get("data");
    for (String key : plain.keys()) {
      data =
          data.with(key, Base64.getEncoder().encodeToString(plain.get(key).text().getBytes(UTF_8)));
    }
    return secret.without("stringData").with("data", data).withDefault("type", "Opaque");
  }
}

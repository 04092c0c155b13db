package dev.podrace.kube.api.admit;

import dev.podrace.kube.api.type.Faults;
import dev.podrace.model.api.tree.Amounts;
import dev.podrace.model.api.tree.Tree;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The rules for a pod's spec that controllers meet. */
record PodRules(Faults faults) {
  void spec(String path, Tree spec) {
    Set<Tree> volumes = new HashSet<>();
    each(path + ".volumes", spec.get("volumes"), (at, volume) -> named(at, volume, volumes));
    if (spec.get("containers").isEmpty()) {
      faults.required(path + ".containers", "");
    }
    Set<Tree> names = new HashSet<>();
    for (String list : List.of("containers", "initContainers")) {
      each(
          path + "." + list,
          spec.get(list),
          (at, container) -> {
            named(at, container, names);
            container(at, container, volumes);
          });
    }
    faults.oneOf(
        path + ".restartPolicy", spec.get("restartPolicy"), "Always", "OnFailure", "Never");
    faults.oneOf(
        path + ".dnsPolicy",
        spec.get("dnsPolicy"),
        "ClusterFirstWithHostNet",
        "ClusterFirst",
        "Default",
        "None");
    MetaRules.labels(faults, path + ".nodeSelector", spec.get("nodeSelector"));
    Stream.of("hostname", "subdomain")
        .filter(spec::has)
        .forEach(key -> MetaRules.label(faults, path + "." + key, spec.get(key)));
    if (spec.get("activeDeadlineSeconds").number(1) < 1) {
      faults.invalid(
          path + ".activeDeadlineSeconds", spec.get("activeDeadlineSeconds"), "must be at least 1");
    }
  }

  static void each(String path, Tree list, BiConsumer<String, Tree> check) {
    for (int i = 0; i < list.size(); i++) {
      check.accept(path + "[" + i + "]", list.get(i));
    }
  }

  private void named(String at, Tree item, Set<Tree> taken) {
    MetaRules.label(faults, at + ".name", item.get("name"));
    if (!taken.add(item.get("name"))) {
      faults.duplicate(at + ".name", item.get("name"));
    }
  }

  void port(String field, Tree number) {
    if (!number.isText() && (number.number() < 1 || number.number() > 65_535)) {
      faults.invalid(field, number, "must be between 1 and 65535, inclusive");
    }
  }

  private void container(String path, Tree container, Set<Tree> volumes) {
    if (!container.has("image")) {
      faults.required(path + ".image", "");
    }
    faults.oneOf(
        path + ".imagePullPolicy",
        container.get("imagePullPolicy"),
        "Always",
        "IfNotPresent",
        "Never");
    each(
        path + ".ports",
        container.get("ports"),
        (at, port) -> {
          if (port.get("containerPort").number() == 0) {
            faults.required(at + ".containerPort", "");
          } else {
            port(at + ".containerPort", port.get("containerPort"));
          }
          if (port.has("name")
              && (port.get("name").text().length() > 15
                  || !MetaRules.isLabel(port.get("name").text()))) {
            faults.invalid(
                at + ".name",
                port.get("name"),
                "must have up to 15 lower-case letters, digits and '-'");
          }
          faults.oneOf(at + ".protocol", port.get("protocol"), "SCTP", "TCP", "UDP");
        });
    each(
        path + ".env",
        container.get("env"),
        (at, variable) -> {
          if (variable.get("name").is("")) {
            faults.required(at + ".name", "");
          }
          if (variable.has("value") && variable.has("valueFrom")) {
            faults.invalid(
                at + ".valueFrom", Tree.of(""), "may not be specified when `value` is not empty");
          }
        });
    each(
        path + ".volumeMounts",
        container.get("volumeMounts"),
        (at, mount) -> {
          if (!volumes.contains(mount.get("name"))) {
            faults.add("NotFound", at + ".name", "Not found: " + mount.get("name"), "");
          }
          if (mount.get("mountPath").is("")) {
            faults.required(at + ".mountPath", "");
          }
        });
    Tree requests = container.at("resources.requests");
    for (String resource : requests.keys()) {
      Tree limit = container.at("resources.limits").get(resource);
      if (limit.isSet() && Amounts.of(requests.get(resource)).compareTo(Amounts.of(limit)) > 0) {
        faults.invalid(
            path + ".resources.requests",
            requests.get(resource),
            "must be less than or equal to " + resource + " limit of " + limit.text());
      }
    }
    for (String probe : List.of("livenessProbe", "readinessProbe", "startupProbe")) {
      List<String> handlers =
          Stream.of("exec", "httpGet", "tcpSocket", "grpc")
              .filter(container.get(probe)::has)
              .toList();
      if (container.has(probe) && handlers.isEmpty()) {
        faults.required(path + "." + probe, "must specify a handler type");
      }
      handlers.stream()
          .skip(1)
          .forEach(
              extra ->
                  faults.forbidden(
                      path + "." + probe + "." + extra,
                      "may not specify more than 1 handler type"));
    }
  }

  /** A pod that exists may change its images and its deadline, gain tolerations, and lose gates. */
  void update(Tree old, Tree spec) {
    boolean gated = old.has("schedulingGates");
    UnaryOperator<Tree> images = all -> all.mapItems(each -> each.without("image"));
    UnaryOperator<Tree> fixed =
        any ->
            (gated ? any.without("nodeSelector", "affinity") : any)
                .without("activeDeadlineSeconds", "tolerations", "schedulingGates")
                .edit("containers", images)
                .edit("initContainers", images);
    if (!fixed.apply(old).equals(fixed.apply(spec))) {
      faults.forbidden(
          "spec",
          "pod updates may not change fields other than images, `spec.activeDeadlineSeconds`, `spec.tolerations` and `spec.schedulingGates`");
    }
    UnaryOperator<Tree> untimed =
        any -> any.get("tolerations").mapItems(each -> each.without("tolerationSeconds"));
    if (!untimed.apply(spec).items().containsAll(untimed.apply(old).items())) {
      faults.forbidden(
          "spec.tolerations", "an existing toleration can change only its tolerationSeconds");
    }
    if (!old.get("schedulingGates").items().containsAll(spec.get("schedulingGates").items())) {
      faults.forbidden("spec.schedulingGates", "gates can only be removed");
    }
  }
}

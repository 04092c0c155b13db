package dev.podrace.kube.api;

import dev.podrace.kube.api.type.ApiError;
import dev.podrace.kube.api.type.Catalog;
import dev.podrace.kube.api.type.ResourceType;
import dev.podrace.kube.api.type.Schema;
import dev.podrace.kube.api.type.Shape;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.tree.Conditions;
import dev.podrace.model.api.tree.Keys;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Selector;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.cluster.SyncBudgets;
import dev.podrace.model.controlplane.manager.Edit;
import dev.podrace.model.controlplane.manager.Pods;
import dev.podrace.model.port.PortException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Answers a pod's eviction, binding and log. */
record PodCalls(Registry registry, Call call) {
  private static final Tree DONE =
      Tree.map(
          "apiVersion",
          "v1",
          "kind",
          "Status",
          "metadata",
          Tree.EMPTY,
          "status",
          "Success",
          "code",
          201);

  private Tree body(String schema) {
    return Shape.whole().of(Schema.named(schema), call.request().object(Schema.named(schema)));
  }

  Reply.Whole evict() {
    Tree options = body("policy.v1.Eviction").get("deleteOptions");
    Tree pod = registry.get(call.type(), call.key());
    Registry.require(
        call.type(),
        pod,
        options.at("preconditions.uid"),
        options.at("preconditions.resourceVersion"));
    if (Pods.isActive(pod) && !pod.at("status.phase").is("Pending")) {
      requireBudget(pod);
    }
    if (!call.isDryRun() && !options.has("dryRun")) {
      pod =
          registry
              .view(call.type())
              .patchStatus(
                  Meta.target(pod),
                  new Edit.Condition(
                      Conditions.of(
                          "DisruptionTarget",
                          true,
                          "EvictionByEvictionAPI",
                          "Eviction API: evicting"),
                      registry.now()));
    }
    new Writes(registry, call).delete(pod, options.without("preconditions"));
    return Reply.json(201, DONE);
  }

  private void requireBudget(Tree pod) {
    List<Tree> budgets =
        registry.stored().view(Resources.BUDGETS).find(Keys.namespace(call.namespace())).stream()
            .filter(each -> Selector.matches(each.at("spec.selector"), Meta.labels(pod)))
            .toList();
    if (budgets.size() > 1) {
      throw ApiError.of(
          500, "", "the pod has more than one PodDisruptionBudget, and so cannot be evicted");
    }
    for (Tree budget : budgets) {
      SyncBudgets.Count count = SyncBudgets.count(registry.stored(), budget);
      if (!count.lets(budget, pod)) {
        throw ApiError.of(
                429,
                "TooManyRequests",
                "Cannot evict pod as it would violate the pod's disruption budget.")
            .because(
                "DisruptionBudget",
                "The disruption budget "
                    + Meta.name(budget)
                    + " needs "
                    + count.desired()
                    + " healthy pods and has "
                    + count.healthy()
                    + " currently",
                "");
      }
    }
  }

  /** The pod is named by the path, or else by the binding. */
  Reply.Whole bind() {
    Tree binding = body("core.v1.Binding");
    ResourceType pods = Catalog.builtIn(Resources.PODS);
    Tree pod =
        registry.get(
            pods,
            new Name(call.namespace(), call.name().isEmpty() ? Meta.name(binding) : call.name()));
    Registry.require(pods, pod, binding.at("metadata.uid"), binding.at("metadata.resourceVersion"));
    if (!binding.get("target").has("name")) {
      throw call.invalidOption("target.name", "Required value");
    }
    if (Meta.isDeleting(pod) || pod.get("spec").has("schedulingGates")) {
      throw ApiError.conflict(
          pods, Meta.name(pod), "the pod is being deleted, or has scheduling gates");
    }
    try {
      (call.isDryRun() ? registry.rehearsal(pods, pod) : registry.view(pods))
          .patch(Meta.target(pod), new Edit.Bind(binding.at("target.name").text()));
    } catch (PortException e) {
      throw ApiError.conflict(pods, Meta.name(pod), e.getMessage());
    }
    return Reply.json(201, DONE);
  }

  /** No process runs, so a log has what the pod's annotation gives it, and nothing else. */
  Reply.Whole log() {
    Tree pod = registry.get(call.type(), call.key());
    Request request = call.request();
    List<String> names =
        Stream.concat(pod.at("spec.containers").stream(), pod.at("spec.initContainers").stream())
            .map(each -> each.get("name").text())
            .toList();
    String name =
        request.query("container").isEmpty() && pod.at("spec.containers").size() == 1
            ? names.get(0)
            : request.query("container");
    if (!names.contains(name)) {
      throw ApiError.badRequest(
          "a container name must be specified for pod "
              + call.name()
              + ", choose one of: "
              + names);
    }
    Tree status = Tree.of(Pods.containerStatuses(pod).toList()).find("name", name);
    Tree state =
        request.flag("previous")
            ? status.get("lastState")
            : status.get("state").without("waiting").unlessZero().orElse(status.get("lastState"));
    if (state.isEmpty()) {
      throw ApiError.badRequest(
          "container \""
              + name
              + "\" in pod \""
              + call.name()
              + "\" "
              + (request.flag("previous") ? "has not been restarted" : "is waiting to start"));
    }
    if (request.flag("follow") && state.has("running")) {
      throw ApiError.notImplemented("following the log of a container that still runs");
    }
    List<String> lines = Meta.annotation(pod, "log.podrace.dev/" + name).text().lines().toList();
    String stamp = request.flag("timestamps") ? state.get(0).get("startedAt").text() + " " : "";
    String log =
        lines.stream()
            .skip(
                request.query("tailLines").isEmpty()
                    ? 0
                    : Math.max(0, lines.size() - request.number("tailLines")))
            .map(line -> stamp + line + "\n")
            .collect(Collectors.joining());
    return Reply.text(
        request.flag("limitBytes")
            ? log.substring(0, (int) Math.min(log.length(), request.number("limitBytes")))
            : log);
  }
}

package dev.podrace.kube.api;

import dev.podrace.kube.api.type.Faults;
import dev.podrace.kube.api.type.Schema;
import dev.podrace.kube.api.type.Shape;
import dev.podrace.kube.api.type.Trees;
import dev.podrace.model.api.tree.Selector;
import dev.podrace.model.api.tree.Tree;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Answers the scale subresource, which is a view of two or three fields of its object. */
record Scales(Registry registry, Call call) {
  private static final Schema SCHEMA = Schema.named("autoscaling.v1.Scale");

  private static final String MANAGERS = "metadata.managedFields";

  Tree answer() {
    Tree object = registry.get(call.type(), call.key());
    Request request = call.request();
    if (request.method().equals("GET")) {
      return scaleOf(object);
    }
    boolean applies = request.contentType().equals(Writes.APPLY);
    Tree scale =
        Shape.whole()
            .of(
                SCHEMA,
                request.method().equals("PUT") || applies
                    ? request.object(SCHEMA)
                    : Writes.patched(call, Optional.of(SCHEMA), scaleOf(object)));
    Registry.require(
        call.type(), object, scale.at("metadata.uid"), scale.at("metadata.resourceVersion"));
    Faults faults = new Faults();
    faults.nonNegative(call.type().isCustom() ? Tree.EMPTY : scale, "spec.replicas");
    faults.refuse(call.type(), call.name());
    String path = path("specReplicasPath", "spec.replicas");
    long replicas = scale.at("spec.replicas").number();
    return scaleOf(
        applies
            ? Trees.parse(
                new Writes(registry, call)
                    .apply(
                        Tree.map("apiVersion", object.get("apiVersion"), "kind", object.get("kind"))
                            .withAt(path, replicas))
                    .body())
            : registry.store(call.write(), object, scaled(object, path, replicas)));
  }

  /** A real server notes who scales only if somebody owns the replicas already, and never for 0. */
  private Tree scaled(Tree object, String path, long replicas) {
    Tree scaled = object.withAt(path, replicas);
    if (scaled.equals(object)
        || object.at(MANAGERS).stream()
            .noneMatch(entry -> entry.at("fieldsV1.f:" + path.replace(".", ".f:")).exists())) {
      return scaled;
    }
    return registry
        .fields(call.write())
        .updated(object, scaled)
        .edit(
            MANAGERS,
            all -> all.filter(entry -> replicas > 0 || !entry.get("subresource").is("scale")));
  }

  private String path(String key, String builtIn) {
    return call.type().isCustom()
        ? call.type().served().at("subresources.scale." + key).text().replaceFirst("^\\.", "")
        : builtIn;
  }

  private Tree scaleOf(Tree object) {
    Tree selector = object.at(path("labelSelectorPath", "spec.selector"));
    Tree meta = object.get("metadata");
    return Tree.map(
        "apiVersion",
        "autoscaling/v1",
        "kind",
        "Scale",
        "metadata",
        Tree.of(
            Stream.of("name", "namespace", "uid", "resourceVersion", "creationTimestamp")
                .collect(Collectors.toMap(key -> key, meta::get))),
        "spec",
        Tree.map("replicas", object.at(path("specReplicasPath", "spec.replicas")).unlessZero()),
        "status",
        Tree.map(
            "replicas",
            object.at(path("statusReplicasPath", "status.replicas")).number(),
            "selector",
            selector.isMap()
                ? Selector.format(
                    call.type().group().isEmpty() ? Tree.map("matchLabels", selector) : selector)
                : selector));
  }
}

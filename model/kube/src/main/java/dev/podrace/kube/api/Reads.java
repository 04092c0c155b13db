package dev.podrace.kube.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.podrace.kube.api.type.ApiError;
import dev.podrace.kube.api.type.ResourceType;
import dev.podrace.kube.api.type.Trees;
import dev.podrace.model.api.View;
import dev.podrace.model.api.tree.Keys;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Tree;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/** Answers get, list and watch. */
record Reads(Registry registry, Call call) {
  private static final String META = "meta.k8s.io/v1";

  private ResourceType type() {
    return call.type();
  }

  private long latest() {
    return registry.storage().version();
  }

  Tree get() {
    return shown(registry.get(type(), call.key()));
  }

  /** Returns the objects that the call selects now. */
  List<Tree> selected() {
    View<Tree> view = registry.view(type());
    return select(
        call.namespace().isEmpty() ? view.list() : view.find(Keys.namespace(call.namespace())));
  }

  private List<Tree> select(List<Tree> stored) {
    return stored.stream().map(type()::fromStored).filter(Filter.of(call)).toList();
  }

  Tree list() {
    Request request = call.request();
    Tree token = token(request.query("continue"));
    long asked = token.get("version").number(requested());
    long version =
        token.exists() || request.query("resourceVersionMatch").equals("Exact") ? asked : latest();
    List<Tree> all =
        version == latest()
            ? selected()
            : select(
                registry
                    .storage()
                    .listAt(registry.kindOf(type()), version)
                    .orElseThrow(() -> ApiError.expired(version)));
    List<Tree> rest =
        all.stream()
            .filter(each -> !token.exists() || Meta.key(each).compareTo(Meta.key(token)) > 0)
            .toList();
    long limit = request.number("limit");
    List<Tree> page = limit == 0 || limit >= rest.size() ? rest : rest.subList(0, (int) limit);
    Tree meta = Tree.map("resourceVersion", Long.toString(version));
    if (page.size() < rest.size()) {
      Tree last = page.get(page.size() - 1);
      Tree next =
          Tree.map(
              "version",
              version,
              "metadata",
              Tree.map("namespace", Meta.namespace(last), "name", Meta.name(last)));
      meta =
          meta.with(
                  "continue",
                  Base64.getUrlEncoder()
                      .withoutPadding()
                      .encodeToString(next.toString().getBytes(UTF_8)))
              .with(
                  "remainingItemCount",
                  Tree.when(
                      !request.flag("labelSelector") && !request.flag("fieldSelector"),
                      rest.size() - page.size()));
    }
    return wants("Table")
        ? table(page).with("metadata", meta)
        : wants("PartialObjectMetadataList")
            ? Tree.map(
                "apiVersion",
                META,
                "kind",
                "PartialObjectMetadataList",
                "metadata",
                meta,
                "items",
                page.stream().map(Reads::partial).toList())
            : listOf(page).with("metadata", meta);
  }

  Tree listOf(List<Tree> objects) {
    return Tree.map(
        "apiVersion",
        type().apiVersion(),
        "kind",
        type().definition().at("spec.names.listKind").orElse(type().kind() + "List"),
        "metadata",
        Tree.map("resourceVersion", Long.toString(latest())),
        "items",
        objects.stream()
            .map(each -> type().isCustom() ? each : each.without("apiVersion", "kind"))
            .toList());
  }

  private long requested() {
    long version = call.request().number("resourceVersion");
    if (version > latest()) {
      throw ApiError.of(
              504, "Timeout", "Too large resource version: " + version + ", current: " + latest())
          .because("ResourceVersionTooLarge", "Too large resource version", "");
    }
    return version;
  }

  private static Tree token(String text) {
    try {
      return text.isEmpty()
          ? Tree.MISSING
          : Trees.parse(new String(Base64.getUrlDecoder().decode(text), UTF_8));
    } catch (IllegalArgumentException | ApiError e) {
      throw ApiError.badRequest("the continue token is not one that this server gave");
    }
  }

  Reply.Watch watch() {
    Request request = call.request();
    Filter filter = Filter.of(call);
    long version = requested();
    boolean streamsList = request.flag("sendInitialEvents");
    boolean lists = streamsList || (version == 0 && request.query("sendInitialEvents").isEmpty());
    List<Tree> first = new ArrayList<>();
    if (lists) {
      selected().forEach(each -> first.add(event("ADDED", shown(each))));
    }
    java.util.function.LongFunction<Tree> bookmark =
        reached ->
            Tree.when(
                request.flag("allowWatchBookmarks") && !wants("Table"),
                event(
                    "BOOKMARK",
                    shown(
                        Tree.map(
                            "apiVersion",
                            type().apiVersion(),
                            "kind",
                            type().kind(),
                            "metadata",
                            Tree.map("resourceVersion", Long.toString(reached))))));
    if (streamsList && bookmark.apply(latest()).exists()) {
      first.add(
          bookmark
              .apply(latest())
              .withAt(
                  "object.metadata.annotations", Tree.map("k8s.io/initial-events-end", "true")));
    }
    return new Reply.Watch(
        type().resource(),
        first,
        lists || version == 0 ? latest() : version,
        (old, now) -> change(filter, old, now),
        bookmark,
        Duration.ofSeconds(request.number("timeoutSeconds")));
  }

  /** An object that comes into the selection is added, and one that leaves it is deleted. */
  private Tree change(Filter filter, Tree storedOld, Tree storedNow) {
    Tree old = storedOld.exists() ? type().fromStored(storedOld) : storedOld;
    Tree now = storedNow.exists() ? type().fromStored(storedNow) : storedNow;
    if (filter.test(now)) {
      return event(filter.test(old) ? "MODIFIED" : "ADDED", shown(now));
    }
    return filter.test(old)
        ? event(
            "DELETED",
            shown(
                now.exists()
                    ? old.withAt("metadata.resourceVersion", now.at("metadata.resourceVersion"))
                    : old))
        : Tree.MISSING;
  }

  private static Tree event(String type, Tree object) {
    return Tree.map("type", type, "object", object);
  }

  private boolean wants(String form) {
    return Arrays.stream(call.request().header("accept").split(",", -1))
        .anyMatch(
            each ->
                each.contains("json")
                    && List.of(each.strip().split(";", -1)).contains("as=" + form));
  }

  private Tree shown(Tree object) {
    return wants("Table")
        ? table(List.of(object))
            .withAt("metadata.resourceVersion", object.at("metadata.resourceVersion"))
        : wants("PartialObjectMetadata") ? partial(object) : object;
  }

  private static Tree partial(Tree object) {
    return Tree.map(
        "apiVersion", META, "kind", "PartialObjectMetadata", "metadata", object.get("metadata"));
  }

  private Tree table(List<Tree> objects) {
    List<Columns.Column> columns = new Columns(registry.now()).of(type());
    String included = call.request().query("includeObject");
    return Tree.map(
        "apiVersion",
        META,
        "kind",
        "Table",
        "columnDefinitions",
        columns.stream().map(Columns.Column::definition).toList(),
        "rows",
        objects.stream()
            .map(
                object ->
                    Tree.map(
                        "cells",
                        columns.stream()
                            .map(column -> Tree.of(column.cell().apply(object)).orElse(Tree.NULL))
                            .toList(),
                        "object",
                        included.equals("Object")
                            ? object
                            : Tree.when(!included.equals("None"), partial(object))))
            .toList());
  }
}

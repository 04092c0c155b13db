package dev.podrace.kube.api;

import dev.podrace.kube.api.type.ApiError;
import dev.podrace.kube.api.type.Catalog;
import dev.podrace.kube.api.type.ResourceType;
import dev.podrace.kube.api.type.Schema;
import dev.podrace.model.api.tree.Tree;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Answers what a client asks before it asks for objects: versions, groups, resources and OpenAPI.
 */
record Discovery(Catalog catalog) {
  private static final String SCHEMAS = "#/components/schemas/";
  private static final Pattern VERSION = Pattern.compile("v(\\d{1,9})(?:(alpha|beta)(\\d{1,9}))?");

  /** Stable versions come before betas and alphas, and among each the higher first. */
  private static final Comparator<String> PREFERRED =
      Comparator.comparing(
              (String version) -> {
                Matcher parts = VERSION.matcher(version);
                return !parts.matches()
                    ? ""
                    : String.format(
                        Locale.ROOT,
                        "%s %9s %9s",
                        Objects.requireNonNullElse(parts.group(2), "stable"),
                        parts.group(1),
                        parts.group(3));
              })
          .reversed()
          .thenComparing(Comparator.naturalOrder());

  Reply.Whole answer(List<String> path, Request request) {
    String joined = String.join("/", path);
    if (joined.matches("(healthz|livez|readyz)(/.*)?")) {
      return Reply.text("ok");
    }
    if (joined.matches("metrics.*|logs.*|debug/.*|openid/.*|\\.well-known/.*")) {
      throw ApiError.notImplemented("/" + joined);
    }
    if (joined.equals("openapi/v2")) {
      // kubectl reads this before it applies a List. With no schema in it, it leaves the checking
      // to us.
      if (request.header("accept").contains("protobuf")) {
        return new Reply.Whole(
            200, "application/com.github.proto-openapi.spec.v2.v1.0+protobuf", "", List.of());
      }
      throw ApiError.notImplemented("OpenAPI v2: use /openapi/v3");
    }
    return Reply.json(
        200,
        switch (joined) {
          case "" ->
              Tree.map(
                  "paths",
                  Tree.list(
                      "/api", "/apis", "/healthz", "/livez", "/openapi/v3", "/readyz", "/version"));
          case "version" ->
              Tree.map(
                  "major",
                  "1",
                  "minor",
                  "34",
                  "gitVersion",
                  "v1.34.0+podrace",
                  "gitCommit",
                  "",
                  "gitTreeState",
                  "",
                  "buildDate",
                  "1970-01-01T00:00:00Z",
                  "goVersion",
                  "",
                  "compiler",
                  "",
                  "platform",
                  "linux/amd64");
          case "api" ->
              Tree.map(
                  "kind",
                  "APIVersions",
                  "versions",
                  Tree.list("v1"),
                  "serverAddressByClientCIDRs",
                  Tree.list());
          case "apis" ->
              Tree.map(
                  "apiVersion",
                  "v1",
                  "kind",
                  "APIGroupList",
                  "groups",
                  catalog.all().stream()
                      .map(ResourceType::group)
                      .distinct()
                      .skip(1)
                      .map(this::group)
                      .toList());
          case "openapi/v3" ->
              Tree.map(
                  "paths",
                  catalog.all().stream()
                      .map(Discovery::root)
                      .distinct()
                      .collect(
                          Collectors.toMap(
                              root -> root,
                              root -> Tree.map("serverRelativeURL", "/openapi/v3/" + root))));
          default ->
              joined.startsWith("openapi/v3/")
                  ? openApi(under(joined.substring("openapi/v3/".length())))
                  : path.size() == 2 && path.get(0).equals("apis")
                      ? group(path.get(1)).with("apiVersion", "v1").with("kind", "APIGroup")
                      : resources(under(joined));
        });
  }

  private static String root(ResourceType type) {
    return (type.group().isEmpty() ? "api/" : "apis/") + type.apiVersion();
  }

  private List<ResourceType> under(String root) {
    List<ResourceType> types =
        catalog.all().stream().filter(type -> root(type).equals(root)).toList();
    if (types.isEmpty()) {
      throw ApiError.noRoute();
    }
    return types;
  }

  private Tree group(String name) {
    List<Tree> versions =
        catalog.all().stream()
            .filter(type -> type.group().equals(name))
            .map(ResourceType::version)
            .distinct()
            .sorted(PREFERRED)
            .map(version -> Tree.map("groupVersion", name + "/" + version, "version", version))
            .toList();
    if (versions.isEmpty()) {
      throw ApiError.noRoute();
    }
    return Tree.map("name", name, "versions", versions, "preferredVersion", versions.get(0));
  }

  private static Tree resources(List<ResourceType> types) {
    return Tree.map(
        "apiVersion",
        "v1",
        "kind",
        "APIResourceList",
        "groupVersion",
        types.get(0).apiVersion(),
        "resources",
        types.stream()
            .flatMap(
                type -> Stream.concat(Stream.of(type.discovery()), type.subresources().stream()))
            .map(each -> each.without("schema"))
            .toList());
  }

  /** Of the operations it has only the patch, from which kubectl learns what the server can do. */
  private static Tree openApi(List<ResourceType> types) {
    Map<String, Tree> schemas = new HashMap<>();
    Map<String, Tree> paths = new HashMap<>();
    for (ResourceType type : types) {
      Tree kind = Tree.map("group", type.group(), "version", type.version(), "kind", type.kind());
      if (type.isCustom()) {
        schemas.put(
            type.group() + "." + type.version() + "." + type.kind(),
            published(type.schema().node(), schemas)
                .with("x-kubernetes-group-version-kind", Tree.list(kind)));
      } else {
        publish(type.discovery().get("schema").text(), schemas);
      }
      Tree any = Tree.map("schema", Tree.map("type", "object"));
      Tree content =
          Tree.map(
              Writes.APPLY,
              any,
              "application/json-patch+json",
              any,
              "application/merge-patch+json",
              any,
              "application/strategic-merge-patch+json",
              Tree.when(!type.isCustom(), any));
      paths.put(
          "/"
              + root(type)
              + (type.isNamespaced() ? "/namespaces/{namespace}/" : "/")
              + type.plural()
              + "/{name}",
          Tree.map(
              "patch",
              Tree.map(
                  "x-kubernetes-action",
                  "patch",
                  "x-kubernetes-group-version-kind",
                  kind,
                  "requestBody",
                  Tree.map("content", content),
                  "responses",
                  Tree.map("200", Tree.map("description", "OK")),
                  "parameters",
                  Stream.of("dryRun", "fieldManager", "fieldValidation")
                      .map(
                          name ->
                              Tree.map(
                                  "name",
                                  name,
                                  "in",
                                  "query",
                                  "schema",
                                  Tree.map("type", "string")))
                      .toList())));
    }
    return Tree.map(
        "openapi",
        "3.0.0",
        "info",
        Tree.map("title", "Kubernetes", "version", "v1.34.0"),
        "paths",
        paths,
        "components",
        Tree.map("schemas", schemas));
  }

  private static String publish(String name, Map<String, Tree> schemas) {
    String full = "io.k8s." + (name.contains(".pkg.") ? "" : "api.") + name;
    if (schemas.putIfAbsent(full, Tree.EMPTY) == null) {
      schemas.put(full, published(Schema.definition(name), schemas));
    }
    return full;
  }

  private static Tree published(Tree schema, Map<String, Tree> schemas) {
    if (!schema.isMap()) {
      return schema;
    }
    Tree plain = schema.without("tag", "omitsZero", "$ref");
    if (schema.has("$ref")) {
      plain =
          plain.with(
              "allOf",
              Tree.list(Tree.map("$ref", SCHEMAS + publish(schema.get("$ref").text(), schemas))));
    }
    for (String key : schema.get("properties").keys()) {
      plain =
          plain.with(
              "properties",
              plain
                  .get("properties")
                  .with(key, published(schema.get("properties").get(key), schemas)));
    }
    return plain
        .with("items", published(schema.get("items"), schemas))
        .with("additionalProperties", published(schema.get("additionalProperties"), schemas));
  }
}

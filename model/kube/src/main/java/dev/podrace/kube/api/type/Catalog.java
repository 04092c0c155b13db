package dev.podrace.kube.api.type;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.podrace.model.api.Name;
import dev.podrace.model.api.View;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Tree;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The kinds that are served: Kubernetes 1.34's, and those that the store has definitions for. */
public final class Catalog {
  private static final List<ResourceType> BUILT_IN = builtIn();
  private static final Map<String, ResourceType> BY_RESOURCE = new HashMap<>();
  private static final Map<String, ResourceType> BY_KIND = new HashMap<>();

  static {
    for (ResourceType type : BUILT_IN) {
      BY_RESOURCE.putIfAbsent(type.resource(), type);
      BY_KIND.putIfAbsent(type.group() + "/" + type.kind(), type);
    }
  }

  private final Supplier<View<Tree>> definitions;

  /** By the name of a definition, its types. Each holds the very definition that it came from. */
  private final Map<String, List<ResourceType>> derived = new ConcurrentHashMap<>();

  public Catalog(Supplier<View<Tree>> definitions) {
    this.definitions = definitions;
  }

  /** Returns the preferred version of a built-in resource. */
  public static ResourceType builtIn(String resource) {
    return requireNonNull(BY_RESOURCE.get(resource));
  }

  public List<ResourceType> all() {
    return Stream.concat(BUILT_IN.stream(), custom()).toList();
  }

  public Optional<ResourceType> find(String group, String version, String plural) {
    Predicate<ResourceType> test =
        type ->
            type.plural().equals(plural)
                && type.group().equals(group)
                && type.version().equals(version);
    return BUILT_IN.stream()
        .filter(test)
        .findFirst()
        .or(() -> defined(plural + "." + group).filter(test).findFirst());
  }

  /** Finds the version in which a kind of the store is kept. */
  public Optional<ResourceType> ofResource(String resource) {
    return Optional.ofNullable(BY_RESOURCE.get(resource))
        .or(
            () ->
                defined(resource)
                    .max(Comparator.comparing(type -> type.served().get("storage").isTrue())));
  }

  /** Finds some version of a kind. */
  public Optional<ResourceType> ofKind(String apiVersion, String kind) {
    String group = apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
    return Optional.ofNullable(BY_KIND.get(group + "/" + kind))
        .or(
            () ->
                custom()
                    .filter(type -> type.kind().equals(kind) && type.group().equals(group))
                    .findFirst());
  }

  private Stream<ResourceType> custom() {
    return definitions.get().list().stream().flatMap(this::typesOf);
  }

  private Stream<ResourceType> defined(String name) {
    return definitions.get().get(Name.of(name)).stream().flatMap(this::typesOf);
  }

  private Stream<ResourceType> typesOf(Tree definition) {
    List<ResourceType> known = derived.getOrDefault(Meta.name(definition), List.of());
    if (known.isEmpty() || !known.get(0).definition().equals(definition)) {
      known =
          definition.at("spec.versions").stream()
              .filter(each -> each.get("served").isTrue())
              .map(each -> typeOf(definition, each))
              .toList();
      derived.put(Meta.name(definition), known);
    }
    return known.stream();
  }

  private static ResourceType typeOf(Tree definition, Tree version) {
    Tree names = definition.at("spec.names");
    Tree entry =
        Tree.map(
            "name",
            names.get("plural"),
            "singularName",
            names.get("singular"),
            "kind",
            names.get("kind"),
            "namespaced",
            definition.at("spec.scope").is("Namespaced"));
    Tree part = entry.with("singularName", "").with("verbs", Tree.list("get", "patch", "update"));
    String plural = names.get("plural").text();
    Tree subresources =
        Tree.map(
            "status",
            Tree.when(
                version.get("subresources").has("status"), part.with("name", plural + "/status")),
            "scale",
            Tree.when(
                version.get("subresources").has("scale"),
                part.withAll(
                    Tree.map(
                        "name",
                        plural + "/scale",
                        "group",
                        "autoscaling",
                        "version",
                        "v1",
                        "kind",
                        "Scale"))));
    Schema schema = Schema.custom(version.at("schema.openAPIV3Schema"));
    return new ResourceType(
        definition.at("spec.group").text(),
        version.get("name").text(),
        entry
            .with("shortNames", names.get("shortNames"))
            .with("categories", names.get("categories"))
            .with(
                "verbs",
                Tree.list(
                    "delete",
                    "deletecollection",
                    "get",
                    "list",
                    "patch",
                    "create",
                    "update",
                    "watch")),
        subresources,
        definition,
        () -> schema);
  }

  private static List<ResourceType> builtIn() {
    Map<String, Tree> entries = new LinkedHashMap<>();
    Map<String, Tree> parts = new HashMap<>();
    lines(
        "resources.txt",
        (apiVersion, text) -> {
          Tree entry = Trees.parse(text);
          String[] name = entry.get("name").text().split("/", -1);
          if (name.length == 1) {
            entries.put(apiVersion + " " + name[0], entry);
          } else {
            parts.merge(apiVersion + " " + name[0], Tree.map(name[1], entry), Tree::withAll);
          }
        });
    List<ResourceType> types = new ArrayList<>();
    entries.forEach(
        (key, entry) -> {
          int slash = key.indexOf('/');
          types.add(
              new ResourceType(
                  key.substring(0, Math.max(0, slash)),
                  key.substring(slash + 1, key.indexOf(' ')),
                  entry,
                  parts.getOrDefault(key, Tree.EMPTY),
                  Tree.MISSING,
                  () -> Schema.named(entry.get("schema").text())));
        });
    return types;
  }

  /** Reads a file that {@code stress/lab/schemas} wrote: each line has a name, a space and JSON. */
  static void lines(String file, BiConsumer<String, String> each) {
    try (InputStream in =
        requireNonNull(Catalog.class.getResourceAsStream("/dev/podrace/kube/api/" + file))) {
      for (String line : new String(in.readAllBytes(), UTF_8).split("\n", -1)) {
        int space = line.indexOf(' ');
        if (space > 0) {
          each.accept(line.substring(0, space), line.substring(space + 1));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

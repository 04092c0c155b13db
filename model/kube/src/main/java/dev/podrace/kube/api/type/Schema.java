package dev.podrace.kube.api.type;

import dev.podrace.model.api.tree.Tree;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One place in the OpenAPI schema of a kind, with its reference looked up. */
public final class Schema {
  /** Describes nothing: maps have any keys, and lists are atomic. */
  public static final Schema ANY = new Schema(Tree.EMPTY, "");

  static final String META = "apimachinery.pkg.apis.meta.v1.";

  /** Each line is parsed when it is first needed, which keeps the start short. */
  private static final Map<String, String> LINES = new HashMap<>();

  private static final Map<String, Tree> PARSED = new ConcurrentHashMap<>();
  private static final Map<String, Schema> NAMED = new ConcurrentHashMap<>();

  static {
    Catalog.lines("schemas.txt", LINES::put);
  }

  private final Tree node;
  private final String name;
  private final Map<String, Schema> children = new ConcurrentHashMap<>();

  private Schema(Tree node, String name) {
    this.node = node;
    this.name = name;
  }

  /** Returns a built-in schema. */
  public static Schema named(String name) {
    return NAMED.computeIfAbsent(name, any -> of(Tree.map("$ref", name)));
  }

  /** Returns the schema of a custom kind, whose metadata is that of every object. */
  public static Schema custom(Tree root) {
    Tree text = Tree.map("type", "string");
    return of(
        root.edit(
            "properties",
            all ->
                all.with("apiVersion", text)
                    .with("kind", text)
                    .with("metadata", Tree.map("$ref", META + "ObjectMeta"))));
  }

  /** Returns a built-in schema as it is stored. */
  public static Tree definition(String name) {
    return PARSED.computeIfAbsent(name, any -> Trees.parse(LINES.getOrDefault(name, "{}")));
  }

  private static Schema of(Tree node) {
    String name = node.get("$ref").text();
    return new Schema(name.isEmpty() ? node : definition(name).withAll(node), name);
  }

  public Tree node() {
    return node;
  }

  /** Returns the name of the built-in type, as {@code Quantity}, or else the empty one. */
  public String typeName() {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  public Tree properties() {
    return node.get("properties");
  }

  public boolean declares(String key) {
    return properties().has(key);
  }

  /** Returns the value of {@code x-kubernetes-} and this name. */
  public Tree extension(String suffix) {
    return node.get("x-kubernetes-" + suffix);
  }

  /** Returns the schema of a map's entry. */
  public Schema field(String key) {
    return declares(key)
        ? child(key, properties().get(key))
        : child("{}", node.get("additionalProperties"));
  }

  public Schema items() {
    return child("[]", node.get("items"));
  }

  private Schema child(String key, Tree part) {
    return part.isMap() ? children.computeIfAbsent(key, any -> of(part)) : ANY;
  }
}

package dev.podrace.kube.api.type;

import dev.podrace.model.api.tree.Amounts;
import dev.podrace.model.api.tree.Times;
import dev.podrace.model.api.tree.Tree;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Brings a body into the form that a real server would decode it to. A built-in kind is a Go struct
 * there, so zero values come and go. A custom kind is pruned, and gets its schema's defaults.
 */
public final class Shape {
  private final boolean completes;
  private final List<String> unknown = new ArrayList<>();

  private final boolean dropsNulls;

  private Shape(boolean completes, boolean dropsNulls) {
    this.dropsNulls = dropsNulls;
    this.completes = completes;
  }

  /** Returns a shape for whole objects. */
  public static Shape whole() {
    return new Shape(true, true);
  }

  /** Returns a shape that adds and drops no known field, for the intent that is applied. */
  public static Shape partial() {
    return new Shape(false, false);
  }

  /** Returns a shape for what applying has made, in which a custom object keeps its nulls. */
  public static Shape merged() {
    return new Shape(true, false);
  }

  /** Returns the paths of the fields that it has dropped as unknown. */
  public List<String> unknown() {
    return unknown;
  }

  /** Returns the object in its form. Where it equals {@code known}, it has that form already. */
  public Tree of(ResourceType type, Tree object, Tree known) {
    if (!type.isCustom()) {
      return struct(type.schema(), object, known, "");
    }
    Tree metadata =
        struct(
            type.schema().field("metadata"),
            object.get("metadata").orElse(Tree.EMPTY),
            known.get("metadata"),
            "metadata");
    return pruned(type.schema(), object.without("metadata"), "").with("metadata", metadata);
  }

  /** Returns the value of a built-in schema in its form. */
  public Tree of(Schema schema, Tree value) {
    return struct(schema, value, Tree.MISSING, "");
  }

  private Tree struct(Schema schema, Tree value, Tree known, String path) {
    if (!value.isSet()) {
      return completes ? Tree.MISSING : value;
    }
    if (value.equals(known)) {
      return known;
    }
    String type = schema.node().get("type").text();
    if (type.equals("array")) {
      require(value.isList(), value, path, "a list");
      List<Tree> items = new ArrayList<>();
      for (int i = 0; i < value.size(); i++) {
        items.add(
            struct(
                schema.items(),
                value.get(i).orElse(schema.items().node().get("default")),
                known.get(i),
                path + "[" + i + "]"));
      }
      return items.equals(value.items()) ? value : Tree.of(items);
    }
    if (!type.equals("object")) {
      return scalar(schema, value, path);
    }
    require(value.isMap(), value, path, "an object");
    if (!schema.properties().exists() && !schema.node().has("additionalProperties")) {
      return value;
    }
    Tree shaped = value;
    for (String key : value.keys()) {
      Schema field = schema.field(key);
      String at = path.isEmpty() ? key : path + "." + key;
      if (field.equals(Schema.ANY)) {
        unknown.add(at);
        shaped = shaped.without(key);
      } else {
        Tree part = struct(field, value.get(key), known.get(key), at);
        shaped =
            shaped.with(
                key,
                !completes
                    ? part
                    : schema.declares(key)
                        ? omitted(field, part)
                        : part.orElse(field.node().get("default").orElse("")));
      }
    }
    return completes ? completed(schema, shaped, path) : shaped;
  }

  private static Tree omitted(Schema field, Tree part) {
    Tree node = field.node();
    boolean isValue =
        node.has("omitsZero")
            || part.isList()
            || node.has("additionalProperties")
            || (node.has("default") && !part.isMap() && part.isText());
    return isValue ? part.unlessZero() : part;
  }

  private Tree completed(Schema schema, Tree value, String path) {
    Tree whole = value;
    for (String key : schema.properties().keys()) {
      Tree usual = schema.properties().get(key).get("default");
      // A reference's name has an empty default in the schema, and is left out all the same.
      if (usual.exists()
          && !value.has(key)
          && !(key.equals("name")
              && usual.is("")
              && !schema.node().get("required").texts().contains(key))) {
        whole = whole.with(key, struct(schema.field(key), usual, Tree.MISSING, path));
      } else if (!value.has(key) && showsAsNull(schema, key)) {
        whole = whole.with(key, Tree.NULL);
      }
    }
    return whole;
  }

  /** Go leaves out neither a list that is required, nor a time that is no pointer. */
  private static boolean showsAsNull(Schema schema, String key) {
    Tree field = schema.properties().get(key);
    return field.has("items")
        ? schema.node().get("required").texts().contains(key)
        : field.has("omitsZero")
            && field.get("$ref").text().endsWith("Time")
            && !key.equals("creationTimestamp");
  }

  private Tree scalar(Schema schema, Tree value, String path) {
    String format = schema.node().get("format").text();
    if (schema.typeName().equals("Quantity")) {
      Optional<String> amount = Amounts.canonical(value.text());
      require(amount.isPresent(), value, path, "a quantity");
      return completes ? Tree.of(amount) : value;
    }
    boolean isInt = value.type() == Tree.Type.INTEGER;
    switch (schema.node().get("type").text()) {
      case "integer" ->
          require(
              isInt && (!format.equals("int32") || value.number() == (int) value.number()),
              value,
              path,
              "an " + format);
      case "number" -> require(isInt || value.type() == Tree.Type.DECIMAL, value, path, "a number");
      case "boolean" -> require(value.type() == Tree.Type.BOOLEAN, value, path, "true or false");
      case "string" -> require(value.isText(), value, path, "a string");
      default ->
          require(
              !format.equals("int-or-string") || isInt || value.isText(),
              value,
              path,
              "an integer or a string");
    }
    try {
      if (format.equals("byte")) {
        var unused = Base64.getDecoder().decode(value.text().replaceAll("[\r\n]", ""));
      }
      long seconds =
          format.equals("date-time") ? OffsetDateTime.parse(value.text()).toEpochSecond() : 0;
      return schema.typeName().equals("Time") ? Tree.of(Times.format(seconds)) : value;
    } catch (IllegalArgumentException | DateTimeParseException e) {
      throw ApiError.badRequest(
          path
              + ": must be "
              + (format.equals("byte") ? "base64" : "a time such as 2006-01-02T15:04:05Z"));
    }
  }

  private static void require(boolean holds, Tree value, String path, String wanted) {
    if (!holds) {
      throw ApiError.badRequest(
          (path.isEmpty() ? "the body" : path)
              + ": must be "
              + wanted
              + ", not "
              + (value.isEmpty() ? value : value.isMap() ? "an object" : "a list"));
    }
  }

  private Tree pruned(Schema schema, Tree value, String path) {
    if (value.isList() && schema.node().has("items")) {
      return Tree.of(
          IntStream.range(0, value.size())
              .mapToObj(i -> pruned(schema.items(), value.get(i), path + "[" + i + "]"))
              .toList());
    }
    if (!value.isMap()) {
      // An intent's types are checked before it is merged, and a whole object's by validation.
      return completes || !value.isSet() || schema.node().get("format").isSet()
          ? value
          : scalar(schema, value, path);
    }
    boolean keepsAll =
        schema.extension("preserve-unknown-fields").isTrue()
            || schema.node().get("additionalProperties").isTrue();
    Tree kept = value;
    for (String key : value.keys()) {
      Schema field = schema.field(key);
      String at = path.isEmpty() ? key : path + "." + key;
      if (schema.extension("embedded-resource").isTrue()
          && List.of("apiVersion", "kind", "metadata").contains(key)) {
        continue;
      }
      if (!field.equals(Schema.ANY)) {
        boolean drops =
            (dropsNulls || (completes && field.node().has("default")))
                && !value.has(key)
                && !field.node().get("nullable").isTrue();
        kept = kept.with(key, drops ? Tree.MISSING : pruned(field, value.get(key), at));
      } else if (!keepsAll) {
        unknown.add(at);
        kept = kept.without(key);
      }
    }
    for (String key : schema.properties().keys()) {
      if (completes && !kept.get(key).exists()) {
        kept =
            kept.with(
                key, pruned(schema.field(key), schema.properties().get(key).get("default"), path));
      }
    }
    return kept;
  }
}

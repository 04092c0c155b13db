package dev.podrace.kube.api.admit;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.JsonNodePath;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaException;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import com.networknt.schema.ValidationMessage;
import dev.podrace.kube.api.type.ApiError;
import dev.podrace.kube.api.type.Faults;
import dev.podrace.kube.api.type.ResourceType;
import dev.podrace.kube.api.type.Schema;
import dev.podrace.kube.api.type.Trees;
import dev.podrace.model.api.tree.Tree;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Holds a custom object to its schema. As on a real server, a value that stays may stay wrong. */
final class CustomRules {
  /** All that the validator is shown. A reference, which it would fetch, is not among them. */
  private static final List<String> KEYWORDS =
      List.of(
          "required",
          "enum",
          "pattern",
          "minimum",
          "maximum",
          "exclusiveMinimum",
          "exclusiveMaximum",
          "multipleOf",
          "minLength",
          "maxLength",
          "minItems",
          "maxItems",
          "minProperties",
          "maxProperties");

  private static final List<String> FORMATS =
      List.of("date-time", "date", "email", "hostname", "ipv4", "ipv6", "uri", "uuid");
  private static final Map<Schema, Optional<JsonSchema>> COMPILED =
      Collections.synchronizedMap(new java.util.WeakHashMap<>());

  private CustomRules() {}

  static void check(Faults faults, ResourceType type, Tree old, Tree object) {
    try {
      COMPILED
          .computeIfAbsent(
              type.schema(), any -> compile(type.served().at("schema.openAPIV3Schema")))
          .ifPresent(
              schema ->
                  schema
                      .validate(
                          Trees.to(
                              JsonNode.class,
                              object.withAt("metadata.managedFields", Tree.MISSING)))
                      .forEach(fault -> note(faults, fault, old, object)));
    } catch (JsonSchemaException | java.util.regex.PatternSyntaxException e) {
      throw ApiError.notImplemented(
          "a part of the schema of " + type.qualified() + ": " + e.getMessage());
    }
    boolean judges = !faults.blocksRules();
    if (!judges && type.schema().node().toString().contains("x-kubernetes-validations")) {
      faults.invalid(
          "<nil>", Tree.NULL, "the validation rules were not checked, since the object is invalid");
    }
    extensions(faults, judges, type.schema(), "", old, object);
    String replicas = type.served().at("subresources.scale.specReplicasPath").text();
    if (replicas.startsWith(".") && object.at(replicas.substring(1)).number() < 0) {
      faults.invalid(
          replicas, object.at(replicas.substring(1)), "should be a non-negative integer");
    }
  }

  /** A schema that says nothing needs no validator, which takes long to load. */
  private static Optional<JsonSchema> compile(Tree schema) {
    boolean open = schema.without("type", "x-kubernetes-preserve-unknown-fields").isEmpty();
    return open
        ? Optional.empty()
        : Optional.of(
            JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V4)
                .getSchema(Trees.to(JsonNode.class, plain(schema))));
  }

  /** Returns an OpenAPI schema as one of JSON Schema's draft 4. */
  private static Tree plain(Tree schema) {
    if (!schema.isMap()) {
      return Tree.MISSING;
    }
    Tree types =
        schema.get("x-kubernetes-int-or-string").isTrue()
            ? Tree.list("integer", "string")
            : Tree.list(schema.get("type")).unlessZero();
    Tree plain =
        Tree.map(
            "type",
            types.exists() && schema.get("nullable").isTrue() ? types.plus("null") : types,
            "format",
            Tree.when(FORMATS.contains(schema.get("format").text()), schema.get("format")));
    for (String key : KEYWORDS) {
      plain = plain.with(key, schema.get(key));
    }
    for (String key : List.of("items", "additionalProperties", "not")) {
      plain = plain.with(key, plain(schema.get(key)));
    }
    for (String key : List.of("allOf", "anyOf", "oneOf")) {
      plain = plain.with(key, schema.get(key).mapItems(CustomRules::plain));
    }
    return plain.with(
        "properties",
        Tree.of(
                schema.get("properties").keys().stream()
                    .collect(
                        Collectors.toMap(
                            key -> key, key -> plain(schema.get("properties").get(key)))))
            .unlessZero());
  }

  private static void note(Faults faults, ValidationMessage fault, Tree old, Tree object) {
    JsonNodePath place = fault.getInstanceLocation();
    StringBuilder path = new StringBuilder();
    Tree before = old;
    Tree value = object;
    for (int i = 0; i < place.getNameCount(); i++) {
      Object step = place.getElement(i);
      path.append(step instanceof Integer ? "[" + step + "]" : (i == 0 ? "" : ".") + step);
      before = step instanceof Integer index ? before.get(index) : before.get(step.toString());
      value = step instanceof Integer index ? value.get(index) : value.get(step.toString());
    }
    if (value.equals(before)) {
      return;
    }
    String field = path.toString();
    String detail = fault.getError();
    switch (fault.getType()) {
      case "required" ->
          faults.required((field.isEmpty() ? "" : field + ".") + fault.getProperty(), "");
      case "enum" -> faults.add("NotSupported", field, "Unsupported value: " + value, detail);
      case "type", "format" -> faults.add("TypeInvalid", field, "Invalid value: " + value, detail);
      case "maxLength" -> faults.add("TooLong", field, "Too long", detail);
      case "maxItems", "maxProperties" ->
          faults.add("TooMany", field, "Too many: " + value.size(), detail);
      default -> faults.invalid(field, value, detail);
    }
  }

  /** Checks what JSON Schema has no word for. */
  private static void extensions(
      Faults faults, boolean judges, Schema schema, String path, Tree old, Tree value) {
    if (schema.equals(Schema.ANY)
        || !value.isSet()
        || value.equals(old)
        || path.equals("metadata")) {
      return;
    }
    if (judges) {
      schema
          .extension("validations")
          .items()
          .forEach(rule -> CelRules.check(faults, rule, path, old, value));
    }
    value
        .keys()
        .forEach(
            key ->
                extensions(
                    faults,
                    judges,
                    schema.field(key),
                    path.isEmpty() ? key : path + "." + key,
                    old.get(key),
                    value.get(key)));
    List<String> keys = schema.extension("list-map-keys").texts();
    UnaryOperator<Tree> identity =
        item ->
            keys.isEmpty()
                ? item
                : Tree.of(
                    keys.stream()
                        .collect(Collectors.toMap(key -> key, item::get, (one, same) -> one)));
    Set<Tree> seen = new HashSet<>();
    for (int i = 0; value.isList() && i < value.size(); i++) {
      Tree id = identity.apply(value.get(i));
      if (!seen.add(id) && !schema.extension("list-type").orElse("atomic").is("atomic")) {
        faults.duplicate(path + "[" + i + "]", id);
      }
      extensions(
          faults,
          judges,
          schema.items(),
          path + "[" + i + "]",
          keys.isEmpty()
              ? Tree.MISSING
              : old.filter(each -> identity.apply(each).equals(id)).get(0),
          value.get(i));
    }
  }
}

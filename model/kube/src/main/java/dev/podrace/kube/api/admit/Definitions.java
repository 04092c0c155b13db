package dev.podrace.kube.api.admit;

import dev.podrace.kube.api.type.Faults;
import dev.podrace.model.api.tree.Conditions;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Tree;
import java.util.Locale;
import java.util.stream.Stream;

/** The rules for the definition of a custom kind. One that meets them is established at once. */
public final class Definitions {
  private Definitions() {}

  static Tree withDefaults(Tree definition) {
    String kind = definition.at("spec.names.kind").text();
    return definition
        .withDefault("spec.names.singular", kind.toLowerCase(Locale.ROOT))
        .withDefault("spec.names.listKind", kind + "List")
        .withDefault("spec.conversion.strategy", "None");
  }

  /** Returns the status that goes with the spec. */
  public static Tree statusOf(Tree definition, long now) {
    Tree stored =
        definition
            .at("spec.versions")
            .filter(each -> each.get("storage").isTrue())
            .get(0)
            .get("name");
    Tree status =
        definition
            .get("status")
            .with("acceptedNames", definition.at("spec.names"))
            .edit("storedVersions", all -> all.items().contains(stored) ? all : all.plus(stored));
    status =
        Conditions.set(
            status, Conditions.of("NamesAccepted", true, "NoConflicts", "no conflicts found"), now);
    return Conditions.set(
        status,
        Conditions.of(
            "Established", true, "InitialNamesAccepted", "the initial names have been accepted"),
        now);
  }

  static void check(Faults faults, Tree old, Tree definition) {
    Tree spec = definition.get("spec");
    if (!Meta.name(definition)
        .equals(spec.at("names.plural").text() + "." + spec.get("group").text())) {
      faults.invalid(
          "metadata.name",
          definition.at("metadata.name"),
          "must be spec.names.plural+\".\"+spec.group");
    }
    if (!spec.get("group").text().contains(".")) {
      faults.invalid("spec.group", spec.get("group"), "should be a domain with at least one dot");
    }
    if (spec.get("group").text().matches("(.*\\.)?(k8s|kubernetes)\\.io")
        && !Meta.annotation(definition, "api-approved.kubernetes.io").isSet()) {
      faults.required(
          "metadata.annotations[api-approved.kubernetes.io]", "this group is protected");
    }
    MetaRules.label(faults, "spec.names.plural", spec.at("names.plural"));
    if (spec.at("names.kind").text().isEmpty()) {
      faults.required("spec.names.kind", "");
    }
    faults.oneOf("spec.scope", spec.get("scope"), "Cluster", "Namespaced");
    if (spec.get("versions").filter(each -> each.get("storage").isTrue()).size() != 1) {
      faults.invalid(
          "spec.versions",
          Tree.of(spec.get("versions").size()),
          "must have exactly one version marked as storage version");
    }
    PodRules.each(
        "spec.versions",
        spec.get("versions"),
        (at, version) -> {
          MetaRules.label(faults, at + ".name", version.get("name"));
          Tree schema = version.at("schema.openAPIV3Schema");
          if (schema.isSet()) {
            structural(faults, at + ".schema.openAPIV3Schema", schema);
          } else {
            faults.required(at + ".schema.openAPIV3Schema", "");
          }
        });
    if (old.exists()) {
      faults.immutable(
          old, definition, "spec.group", "spec.scope", "spec.names.plural", "spec.names.kind");
    }
  }

  private static void structural(Faults faults, String path, Tree schema) {
    if (schema.has("$ref")) {
      faults.forbidden(path + ".$ref", "$ref is not supported");
    }
    if (schema.has("type")) {
      faults.oneOf(
          path + ".type",
          schema.get("type"),
          "array",
          "boolean",
          "integer",
          "number",
          "object",
          "string");
    } else if (!schema.get("x-kubernetes-int-or-string").isTrue()
        && !schema.get("x-kubernetes-preserve-unknown-fields").isTrue()) {
      faults.required(path + ".type", "must not be empty");
    }
    if (schema.get("type").is("array") && !schema.get("items").isMap()) {
      faults.required(path + ".items", "must be specified");
    }
    schema
        .get("properties")
        .keys()
        .forEach(
            key ->
                structural(
                    faults, path + ".properties[" + key + "]", schema.get("properties").get(key)));
    Stream.of("items", "additionalProperties")
        .filter(key -> schema.get(key).isMap())
        .forEach(key -> structural(faults, path + "." + key, schema.get(key)));
  }
}

package dev.podrace.kube.api;

import dev.podrace.kube.api.type.ApiError;
import dev.podrace.kube.api.type.ResourceType;
import dev.podrace.kube.api.type.Shape;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.tree.Tree;
import java.util.List;

/**
 * A request for a kind's objects, with its path understood. Parts that it lacks are empty.
 *
 * @param warnings what the reply is to warn of
 */
record Call(
    Request request,
    ResourceType type,
    String namespace,
    String name,
    String subresource,
    List<String> warnings) {
  private static final int LONGEST_MANAGER = 128;

  Name key() {
    return new Name(namespace, name);
  }

  boolean isDryRun() {
    if (!request.query("dryRun").matches("|All")) {
      throw invalidOption("dryRun", "supported values: \"All\"");
    }
    return request.flag("dryRun");
  }

  Registry.Write write() {
    String manager = request.query("fieldManager");
    if (manager.length() > LONGEST_MANAGER) {
      throw invalidOption("fieldManager", "may not be more than " + LONGEST_MANAGER + " bytes");
    }
    return new Registry.Write(
        type,
        subresource,
        manager.isEmpty()
            ? request.header("user-agent").replaceFirst("/.*", "").replaceFirst("^$", "unknown")
            : manager,
        isDryRun());
  }

  ApiError invalidOption(String field, String problem) {
    return ApiError.of(422, "Invalid", "the options are invalid: " + field + ": " + problem)
        .because("FieldValueInvalid", problem, field);
  }

  /** Returns a whole object in its form, having held it against the path. */
  Tree shaped(Tree body, Tree old) {
    Shape shape = Shape.whole();
    Tree object = shape.of(type, identified(body), old);
    List<String> unknown =
        shape.unknown().stream().map(path -> "unknown field \"" + path + "\"").toList();
    switch (request.query("fieldValidation")) {
      case "Strict" -> {
        if (!unknown.isEmpty()) {
          throw ApiError.of(
              request.method().equals("PATCH") ? 422 : 400,
              request.method().equals("PATCH") ? "Invalid" : "BadRequest",
              type.kind()
                  + " in version \""
                  + type.version()
                  + "\" cannot be handled: strict decoding error: "
                  + String.join(", ", unknown));
        }
      }
      case "", "Warn" -> warnings.addAll(unknown);
      case "Ignore" -> {}
      default ->
          throw invalidOption(
              "fieldValidation", "supported values: \"Ignore\", \"Strict\", \"Warn\"");
    }
    return object;
  }

  /** Fills in what the path says of the object, and refuses a body that says otherwise. */
  Tree identified(Tree body) {
    if (!body.isMap() || !body.get("metadata").orElse(Tree.EMPTY).isMap()) {
      throw ApiError.badRequest("the body and its metadata must be objects");
    }
    Tree object = body;
    Tree expected =
        Tree.map(
            "apiVersion",
            type.apiVersion(),
            "kind",
            type.kind(),
            "metadata.name",
            name,
            "metadata.namespace",
            namespace);
    for (String path : expected.keys()) {
      Tree wanted = expected.get(path);
      if (!wanted.is("") && !body.at(path).unlessZero().orElse(wanted).equals(wanted)) {
        throw ApiError.badRequest(
            path + " is " + body.at(path) + " in the body, and " + wanted + " in the URL");
      }
      object = wanted.is("") ? object : object.withAt(path, wanted);
    }
    return type.isNamespaced() ? object : object.withAt("metadata.namespace", Tree.MISSING);
  }
}

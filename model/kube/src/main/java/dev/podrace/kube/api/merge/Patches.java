package dev.podrace.kube.api.merge;

import com.fasterxml.jackson.databind.JsonNode;
import dev.podrace.kube.api.type.ApiError;
import dev.podrace.kube.api.type.Trees;
import dev.podrace.model.api.tree.Tree;
import io.fabric8.zjsonpatch.JsonPatch;

/** JSON Patch (RFC 6902) and JSON Merge Patch (RFC 7386). */
public final class Patches {
  private static final int MOST_OPERATIONS = 10_000;

  /** Each copy can double the object. */
  private static final int MOST_COPIES = 8;

  private Patches() {}

  public static Tree json(Tree object, Tree patch) {
    if (!patch.isList()) {
      throw ApiError.badRequest("a JSON patch must be a list of operations");
    }
    if (patch.size() > MOST_OPERATIONS
        || patch.filter(each -> each.get("op").is("copy")).size() > MOST_COPIES) {
      throw ApiError.of(
          413,
          "RequestEntityTooLarge",
          "a JSON patch may have "
              + MOST_OPERATIONS
              + " operations, of which "
              + MOST_COPIES
              + " are copies");
    }
    try {
      JsonNode patched = Trees.to(JsonNode.class, object);
      for (Tree operation : patch.items()) {
        patched = apply(operation, patched);
      }
      return Trees.of(patched);
    } catch (ApiError e) {
      throw e;
    } catch (RuntimeException e) {
      throw new ApiError(
          422, "Invalid", "the JSON patch does not apply: " + e.getMessage(), Tree.EMPTY);
    }
  }

  /** Unlike the library, a real server removes nothing that is missing, and replaces any key. */
  private static JsonNode apply(Tree operation, JsonNode object) {
    String path = operation.get("path").text();
    boolean missing = object.at(path).isMissingNode();
    if (missing && operation.get("op").is("remove")) {
      throw new IllegalArgumentException("there is nothing to remove at " + path);
    }
    boolean adds =
        missing
            && operation.get("op").is("replace")
            && object.at(path.substring(0, path.lastIndexOf('/'))).isObject();
    return JsonPatch.apply(
        Trees.to(JsonNode.class, Tree.list(adds ? operation.with("op", "add") : operation)),
        object);
  }

  public static Tree merge(Tree object, Tree patch) {
    if (!patch.isMap()) {
      return patch;
    }
    Tree merged = object.isMap() ? object : Tree.EMPTY;
    for (String key : patch.keys()) {
      merged =
          merged.with(key, patch.has(key) ? merge(merged.get(key), patch.get(key)) : Tree.MISSING);
    }
    return merged;
  }
}

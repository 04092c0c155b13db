package dev.podrace.kube.api.merge;

import dev.podrace.kube.api.type.ApiError;
import dev.podrace.kube.api.type.Schema;
import dev.podrace.model.api.tree.Tree;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Walks an object by the fields that can be owned: a map's entries, and the items of some lists.
 */
final class Fields {
  private Fields() {}

  private static boolean isDivisible(Schema schema, Tree value) {
    return value.isMap()
        ? !schema.extension("map-type").is("atomic") && !schema.typeName().equals("RawExtension")
        : value.isList()
            && (schema.extension("list-type").is("map") || schema.extension("list-type").is("set"));
  }

  /** Returns a value's parts by their steps, in order. An atomic value has none. */
  private static Map<String, Tree> parts(Schema schema, Tree value) {
    Map<String, Tree> parts = new LinkedHashMap<>();
    for (int i = 0; isDivisible(schema, value) && i < value.size(); i++) {
      parts.put(
          value.isMap() ? "f:" + value.keys().get(i) : stepOf(schema, value.get(i)), value.get(i));
    }
    return parts;
  }

  private static String stepOf(Schema list, Tree item) {
    Tree keys = Tree.EMPTY;
    for (String key : list.extension("list-map-keys").texts()) {
      keys =
          keys.with(key, item.get(key).orElse(list.items().properties().get(key).get("default")));
    }
    return list.extension("list-type").is("set") ? "v:" + item : "k:" + keys;
  }

  private static Schema schemaAt(Schema schema, String step) {
    return step.startsWith("f:") ? schema.field(step.substring(2)) : schema.items();
  }

  private static boolean isNamed(Schema schema, String step) {
    return step.startsWith("f:") && schema.declares(step.substring(2));
  }

  private static Tree joined(Tree like, Map<String, Tree> parts) {
    return like.isList()
        ? Tree.of(parts.values())
        : Tree.of(
            parts.entrySet().stream()
                .collect(
                    Collectors.toMap(each -> each.getKey().substring(2), Map.Entry::getValue)));
  }

  /**
   * Returns the fields that an applied value claims. A struct is claimed only through its fields.
   */
  static Tree claimed(Schema schema, Tree value, boolean itself, String path) {
    Map<String, Tree> parts = parts(schema, value);
    if (isDivisible(schema, value) && parts.size() < value.size()) {
      throw ApiError.of(
          500,
          "",
          "failed to create typed patch object: " + path + ": duplicate entries for a key");
    }
    parts.replaceAll(
        (step, part) ->
            claimed(
                schemaAt(schema, step),
                part,
                !isNamed(schema, step),
                path + "." + step.substring(2)));
    return FieldSets.node(
        itself || !isDivisible(schema, value) || (value.isMap() && value.isEmpty()), parts);
  }

  /** Returns the fields that {@code next} adds, and if {@code changes} those that it changes. */
  static Tree written(Schema schema, Tree old, Tree next, boolean changes) {
    if (!next.exists() || next.equals(old)) {
      return Tree.MISSING;
    }
    Map<String, Tree> before = parts(schema, old);
    Map<String, Tree> parts = parts(schema, next);
    parts.replaceAll(
        (step, part) ->
            written(
                schemaAt(schema, step), before.getOrDefault(step, Tree.MISSING), part, changes));
    return FieldSets.node(
        !old.exists() || (changes && !isDivisible(schema, next.orElse(old))), parts);
  }

  /** Lays an applied value over the live one. */
  static Tree merged(Schema schema, Tree live, Tree applied) {
    if (!applied.isSet() && isDivisible(schema, live) && !live.isEmpty()) {
      return live;
    }
    if (!isDivisible(schema, applied) || applied.type() != live.type()) {
      return applied;
    }
    Map<String, Tree> before = parts(schema, live);
    Map<String, Tree> wanted = parts(schema, applied);
    wanted.replaceAll(
        (step, part) ->
            merged(schemaAt(schema, step), before.getOrDefault(step, Tree.MISSING), part));
    // The applied items keep their order, and the others their places among them.
    Map<String, Tree> all = new LinkedHashMap<>();
    Deque<String> pending = new ArrayDeque<>(wanted.keySet());
    before.forEach(
        (step, part) -> {
          if (!wanted.containsKey(step)) {
            all.put(step, part);
          } else if (pending.stream()
              .filter(before::containsKey)
              .findFirst()
              .equals(Optional.of(step))) {
            while (!all.containsKey(step)) {
              all.put(pending.element(), wanted.get(pending.remove()));
            }
          }
        });
    pending.forEach(step -> all.put(step, wanted.get(step)));
    return joined(applied, all);
  }

  /** Removes what was applied last time, and is now owned by nobody. */
  static Tree pruned(Schema schema, Tree value, Tree last, Tree owned) {
    if (!last.exists() || !isDivisible(schema, value)) {
      return value;
    }
    Map<String, Tree> parts = parts(schema, value);
    parts.replaceAll(
        (step, part) -> {
          boolean goes =
              isNamed(schema, step)
                  ? last.has(step) && !owned.has(step)
                  : FieldSets.isMember(last.get(step)) && !FieldSets.isMember(owned.get(step));
          Tree rest =
              goes
                  ? Tree.MISSING
                  : pruned(schemaAt(schema, step), part, last.get(step), owned.get(step));
          // A real server leaves null where it has taken out the last part, and may then refuse
          // that.
          return rest.exists() && rest.isEmpty() && !part.isEmpty() ? Tree.NULL : rest;
        });
    return joined(value, parts);
  }
}

package dev.podrace.kube.api.merge;

import dev.podrace.kube.api.type.ApiError;
import dev.podrace.kube.api.type.Schema;
import dev.podrace.model.api.tree.Tree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;

/** The strategic merge patch, in which a schema says which lists are merged, and by what key. */
public final class StrategicMerge {
  private static final String ORDER = "$setElementOrder/";
  private static final String DELETE = "$deleteFromPrimitiveList/";

  private StrategicMerge() {}

  public static Tree apply(Schema schema, Tree object, Tree patch) {
    if (!patch.isMap()) {
      return patch.isSet() ? patch : Tree.MISSING;
    }
    Tree directive = patch.get("$patch");
    if (directive.is("delete")) {
      return Tree.MISSING;
    }
    if (directive.isSet() && !directive.is("replace")) {
      throw ApiError.badRequest("unknown patch type: " + directive);
    }
    Tree merged = object.isMap() && !directive.isSet() ? object : Tree.EMPTY;
    if (patch.has("$retainKeys")) {
      merged =
          merged.without(
              merged.keys().stream()
                  .filter(key -> !patch.get("$retainKeys").texts().contains(key))
                  .toArray(String[]::new));
    }
    for (String key :
        patch.without("$patch", "$retainKeys").keys().stream()
            .map(each -> each.replace(ORDER, "").replace(DELETE, ""))
            .distinct()
            .toList()) {
      Schema field = schema.field(key);
      Tree part = patch.get(key);
      if (field.extension("patch-strategy").text().contains("merge")
          && (part.isList() || !part.exists())) {
        merged =
            merged.with(
                key,
                list(
                    field,
                    merged.get(key).filter(each -> !patch.get(DELETE + key).items().contains(each)),
                    part,
                    patch.get(ORDER + key)));
      } else if (part.exists()) {
        merged = merged.with(key, apply(field, merged.get(key), part));
      }
    }
    return merged;
  }

  private static Tree list(Schema schema, Tree old, Tree patch, Tree order) {
    Tree replace = Tree.map("$patch", "replace");
    if (patch.items().contains(replace)) {
      return patch.filter(each -> !each.equals(replace));
    }
    String key = schema.extension("patch-merge-key").text();
    UnaryOperator<Tree> identity = item -> key.isEmpty() ? item : item.get(key);
    List<Tree> items = new ArrayList<>(old.items());
    for (Tree change : patch.items()) {
      Tree id = identity.apply(change);
      if (!id.isSet()) {
        throw ApiError.badRequest(
            "an item of the patch lacks its merge key, " + key + ": " + change);
      }
      int at = items.stream().map(identity).toList().indexOf(id);
      Tree item = apply(schema.items(), at < 0 ? Tree.MISSING : items.get(at), change);
      if (!item.exists()) {
        items.removeIf(each -> identity.apply(each).equals(id));
      } else if (at < 0) {
        items.add(item);
      } else {
        items.set(at, item);
      }
    }
    return ordered(
        items,
        identity,
        order.orElse(patch).stream().map(identity).toList(),
        old.stream().map(identity).toList());
  }

  /** What the patch names takes its order. Any other item stays before those that it was before. */
  private static Tree ordered(
      List<Tree> items, UnaryOperator<Tree> identity, List<Tree> wanted, List<Tree> before) {
    Deque<Tree> others =
        new ArrayDeque<>(
            items.stream().filter(each -> !wanted.contains(identity.apply(each))).toList());
    List<Tree> all = new ArrayList<>();
    for (Tree named :
        items.stream()
            .filter(each -> wanted.contains(identity.apply(each)))
            .sorted(Comparator.comparingInt(each -> wanted.indexOf(identity.apply(each))))
            .toList()) {
      while (!others.isEmpty()
          && before.indexOf(identity.apply(others.element()))
              < before.indexOf(identity.apply(named))) {
        all.add(others.remove());
      }
      all.add(named);
    }
    all.addAll(others);
    return Tree.of(all);
  }
}

package dev.podrace.kube.api.merge;

import dev.podrace.kube.api.type.Trees;
import dev.podrace.model.api.tree.Tree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Sets of fields, in the API's own {@code FieldsV1}: a tree of steps, in which a leaf or a node
 * with the key "." is a member. The empty set is {@link Tree#MISSING}.
 */
final class FieldSets {
  private static final String SELF = ".";

  private FieldSets() {}

  static boolean isMember(Tree node) {
    return node.isMap() && (node.isEmpty() || node.has(SELF));
  }

  static Tree node(boolean member, Map<String, Tree> children) {
    Tree node = Tree.of(children);
    return node.isEmpty()
        ? Tree.when(member, Tree.EMPTY)
        : node.with(SELF, Tree.when(member, Tree.EMPTY));
  }

  static Tree union(Tree one, Tree other) {
    return !one.exists() || one.equals(other)
        ? other
        : !other.exists()
            ? one
            : combine(one, other, isMember(one) || isMember(other), FieldSets::union);
  }

  static Tree minus(Tree one, Tree other) {
    return !one.exists() || !other.exists()
        ? one
        : combine(one, other, isMember(one) && !isMember(other), FieldSets::minus);
  }

  static Tree common(Tree one, Tree other) {
    return minus(one, minus(one, other));
  }

  private static Tree combine(
      Tree one, Tree other, boolean member, BiFunction<Tree, Tree, Tree> how) {
    Map<String, Tree> children = new HashMap<>();
    for (Tree side : List.of(one, other)) {
      for (String step : side.keys()) {
        if (!step.equals(SELF)) {
          children.computeIfAbsent(step, any -> how.apply(one.get(step), other.get(step)));
        }
      }
    }
    return node(member, children);
  }

  /** Returns the members as a conflict spells them, as in {@code .spec.ports[port=80].name}. */
  static Stream<String> paths(Tree set, String path) {
    return Stream.concat(
        Stream.of(path).filter(any -> isMember(set)),
        set.without(SELF).keys().stream()
            .flatMap(step -> paths(set.get(step), path + spelt(step))));
  }

  private static String spelt(String step) {
    if (!step.startsWith("k:")) {
      return step.startsWith("f:") ? "." + step.substring(2) : "[=" + step.substring(2) + "]";
    }
    Tree keys = Trees.parse(step.substring(2));
    return keys.keys().stream()
        .map(key -> key + "=" + keys.get(key))
        .collect(Collectors.joining(",", "[", "]"));
  }
}

package dev.podrace.model.cell;

import static java.util.Objects.requireNonNull;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An immutable sorted map, as an AVL tree. A changed copy costs O(log n) and shares the rest. */
public final class PersistentMap<K extends Comparable<K>, V> extends AbstractMap<K, V> {
  private static final class Tree<K, V> {
    final @Nullable Tree<K, V> left;
    final K key;
    final V value;
    final @Nullable Tree<K, V> right;
    final int height;

    Tree(@Nullable Tree<K, V> left, K key, V value, @Nullable Tree<K, V> right) {
      this.left = left;
      this.key = key;
      this.value = value;
      this.right = right;
      this.height = Math.max(heightOf(left), heightOf(right)) + 1;
    }

    Tree<K, V> between(@Nullable Tree<K, V> newLeft, @Nullable Tree<K, V> newRight) {
      return new Tree<>(newLeft, key, value, newRight);
    }
  }

  private final @Nullable Tree<K, V> root;
  private final int size;

  private PersistentMap(@Nullable Tree<K, V> root, int size) {
    this.root = root;
    this.size = size;
  }

  /** Returns a map with no entries. */
  public static <K extends Comparable<K>, V> PersistentMap<K, V> empty() {
    return new PersistentMap<>(null, 0);
  }

  /** Returns a map with the same entries, at no cost if it is one of these already. */
  public static <K extends Comparable<K>, V> PersistentMap<K, V> copyOf(Map<K, V> map) {
    return map instanceof PersistentMap<K, V> same ? same : copyOf(map, value -> value);
  }

  static <K extends Comparable<K>, S, V> PersistentMap<K, V> copyOf(
      Map<K, S> map, Function<S, V> convert) {
    PersistentMap<K, V> copy = empty();
    for (Entry<K, S> entry : map.entrySet()) {
      copy = copy.with(entry.getKey(), convert.apply(entry.getValue()));
    }
    return copy;
  }

  /** Returns a copy in which the key has this value. */
  public PersistentMap<K, V> with(K key, V value) {
    return new PersistentMap<>(insert(root, key, value), containsKey(key) ? size : size + 1);
  }

  /** Returns a copy that lacks the key. */
  public PersistentMap<K, V> without(K key) {
    return containsKey(key) ? new PersistentMap<>(delete(root, key), size - 1) : this;
  }

  /** Returns the lowest key, or null if there is none. */
  public @Nullable K firstKey() {
    return root == null ? null : leftmost(root).key;
  }

  @Override
  @SuppressWarnings("unchecked") // Like TreeMap, it throws on a key of another type.
  public @Nullable V get(@Nullable Object key) {
    Tree<K, V> tree = key == null ? null : root;
    while (tree != null) {
      int order = tree.key.compareTo((K) requireNonNull(key));
      if (order == 0) {
        return tree.value;
      }
      tree = order > 0 ? tree.left : tree.right;
    }
    return null;
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return get(key) != null;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Set<Entry<K, V>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public Iterator<Entry<K, V>> iterator() {
        List<Entry<K, V>> entries = new ArrayList<>(size);
        collect(root, entries);
        return Collections.unmodifiableList(entries).iterator();
      }

      @Override
      public int size() {
        return size;
      }
    };
  }

  /** Says whether the two share their whole tree, so that nothing was written in between. */
  boolean isSameVersion(PersistentMap<K, V> other) {
    return root == other.root;
  }

  private static <K, V> void collect(@Nullable Tree<K, V> tree, List<Entry<K, V>> entries) {
    if (tree != null) {
      collect(tree.left, entries);
      entries.add(Map.entry(tree.key, tree.value));
      collect(tree.right, entries);
    }
  }

  private static <K extends Comparable<K>, V> Tree<K, V> insert(
      @Nullable Tree<K, V> tree, K key, V value) {
    if (tree == null) {
      return new Tree<>(null, key, value, null);
    }
    int order = key.compareTo(tree.key);
    if (order == 0) {
      return new Tree<>(tree.left, key, value, tree.right);
    }
    return order < 0
        ? balance(insert(tree.left, key, value), tree, tree.right)
        : balance(tree.left, tree, insert(tree.right, key, value));
  }

  private static <K extends Comparable<K>, V> @Nullable Tree<K, V> delete(
      @Nullable Tree<K, V> tree, K key) {
    if (tree == null) {
      return null;
    }
    int order = key.compareTo(tree.key);
    if (order != 0) {
      return order < 0
          ? balance(delete(tree.left, key), tree, tree.right)
          : balance(tree.left, tree, delete(tree.right, key));
    }
    if (tree.right == null) {
      return tree.left;
    }
    Tree<K, V> next = leftmost(tree.right);
    return balance(tree.left, next, delete(tree.right, next.key));
  }

  /** Joins two trees, whose heights differ by at most 2, under the entry of {@code middle}. */
  private static <K, V> Tree<K, V> balance(
      @Nullable Tree<K, V> left, Tree<K, V> middle, @Nullable Tree<K, V> right) {
    if (left != null && left.height > heightOf(right) + 1) {
      Tree<K, V> inner = left.right;
      return inner == null || inner.height <= heightOf(left.left)
          ? left.between(left.left, middle.between(inner, right))
          : inner.between(left.between(left.left, inner.left), middle.between(inner.right, right));
    }
    if (right != null && right.height > heightOf(left) + 1) {
      Tree<K, V> inner = right.left;
      return inner == null || inner.height <= heightOf(right.right)
          ? right.between(middle.between(left, inner), right.right)
          : inner.between(
              middle.between(left, inner.left), right.between(inner.right, right.right));
    }
    return middle.between(left, right);
  }

  private static <K, V> Tree<K, V> leftmost(Tree<K, V> tree) {
    return tree.left == null ? tree : leftmost(tree.left);
  }

  private static int heightOf(@Nullable Tree<?, ?> tree) {
    return tree == null ? 0 : tree.height;
  }
}

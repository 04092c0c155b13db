package dev.podrace.model.collection;

import static java.util.Objects.requireNonNull;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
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

  private static final PersistentMap<?, ?> EMPTY = new PersistentMap<String, Object>(null, 0);

  private final @Nullable Tree<K, V> root;
  private final int size;

  private PersistentMap(@Nullable Tree<K, V> root, int size) {
    this.root = root;
    this.size = size;
  }

  /** Returns a map with no entries. */
  @SuppressWarnings("unchecked")
  public static <K extends Comparable<K>, V> PersistentMap<K, V> empty() {
    return (PersistentMap<K, V>) EMPTY;
  }

  /** Returns a map with the same entries, at no cost if it is one of these already. */
  public static <K extends Comparable<K>, V> PersistentMap<K, V> copyOf(Map<K, V> map) {
    if (map instanceof PersistentMap<K, V> same) {
      return same;
    }
    PersistentMap<K, V> copy = empty();
    for (Entry<K, V> entry : map.entrySet()) {
      copy = copy.with(entry.getKey(), entry.getValue());
    }
    return copy;
  }

  /** Returns a copy in which the key has this value, or this map if it holds that very object. */
  public PersistentMap<K, V> with(K key, V value) {
    boolean[] added = {false};
    Tree<K, V> tree = insert(root, key, value, added);
    return tree == root ? this : new PersistentMap<>(tree, added[0] ? size + 1 : size);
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
        return inOrder(tree -> Map.entry(tree.key, tree.value)).iterator();
      }

      @Override
      public int size() {
        return size;
      }
    };
  }

  /** A cell compares each new value with the last, so this skips the subtrees that they share. */
  @Override
  public boolean equals(@Nullable Object other) {
    return (other instanceof PersistentMap<?, ?> that && sameKeys(root, that.root))
        ? sameValues(root, that.root)
        : super.equals(other);
  }

  @Override
  public int hashCode() {
    return super.hashCode();
  }

  /** Says whether the trees have the same keys in the same places. */
  private static boolean sameKeys(@Nullable Tree<?, ?> one, @Nullable Tree<?, ?> other) {
    return one == other
        || (one != null
            && other != null
            && one.key.equals(other.key)
            && sameKeys(one.left, other.left)
            && sameKeys(one.right, other.right));
  }

  private static boolean sameValues(@Nullable Tree<?, ?> one, @Nullable Tree<?, ?> other) {
    return one == other
        || (one != null
            && other != null
            && Objects.equals(one.value, other.value)
            && sameValues(one.left, other.left)
            && sameValues(one.right, other.right));
  }

  /** Returns the values, in the order of their keys. */
  @Override
  public List<V> values() {
    return inOrder(tree -> tree.value);
  }

  /** Says whether {@code test} is true of some value. It allocates nothing. */
  public boolean anyValue(Predicate<V> test) {
    return anyValue(root, test);
  }

  private static <K, V> boolean anyValue(@Nullable Tree<K, V> tree, Predicate<V> test) {
    return tree != null
        && (test.test(tree.value) || anyValue(tree.left, test) || anyValue(tree.right, test));
  }

  /** Returns the keys, in order. */
  public List<K> keys() {
    return inOrder(tree -> tree.key);
  }

  /** Returns a copy with each value converted, in the order of the keys. */
  public <W> PersistentMap<K, W> mapValues(Function<V, W> convert) {
    return new PersistentMap<>(map(root, convert), size);
  }

  private <T> List<T> inOrder(Function<Tree<K, V>, T> part) {
    List<T> parts = new ArrayList<>(size);
    collect(root, part, parts);
    return List.copyOf(parts);
  }

  private static <K, V, T> void collect(
      @Nullable Tree<K, V> tree, Function<Tree<K, V>, T> part, List<T> parts) {
    if (tree != null) {
      collect(tree.left, part, parts);
      parts.add(part.apply(tree));
      collect(tree.right, part, parts);
    }
  }

  private static <K, V, W> @Nullable Tree<K, W> map(
      @Nullable Tree<K, V> tree, Function<V, W> convert) {
    return tree == null
        ? null
        : new Tree<>(
            map(tree.left, convert), tree.key, convert.apply(tree.value), map(tree.right, convert));
  }

  private static <K extends Comparable<K>, V> Tree<K, V> insert(
      @Nullable Tree<K, V> tree, K key, V value, boolean[] added) {
    if (tree == null) {
      added[0] = true;
      return new Tree<>(null, key, value, null);
    }
    int order = key.compareTo(tree.key);
    if (order == 0) {
      return tree.value == value ? tree : new Tree<>(tree.left, key, value, tree.right);
    }
    Tree<K, V> old = order < 0 ? tree.left : tree.right;
    Tree<K, V> next = insert(old, key, value, added);
    if (next == old) {
      return tree;
    }
    return order < 0 ? balance(next, tree, tree.right) : balance(tree.left, tree, next);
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

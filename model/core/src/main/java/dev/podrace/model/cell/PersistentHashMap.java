package dev.podrace.model.cell;

import static java.util.Objects.requireNonNull;

import java.util.AbstractMap;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An immutable map, as a trie of hash codes. A look-up takes about three steps among 10,000 keys,
 * compares one of them and allocates nothing. Iterating sorts the keys, so keep it off hot paths.
 */
public final class PersistentHashMap<K extends Comparable<K>, V> extends AbstractMap<K, V> {
  private static final int BITS = 5;
  private static final int WIDTH = 1 << BITS;

  /** An entry, ahead of the others that have the same hash code. */
  private static final class Leaf {
    final int hash;
    final Object key;
    final Object value;
    final Optional<Object> found;
    final @Nullable Leaf next;

    Leaf(int hash, Object key, Object value, @Nullable Leaf next) {
      this.hash = hash;
      this.key = key;
      this.value = value;
      this.found = Optional.of(value);
      this.next = next;
    }
  }

  /** A node is null, a leaf, or an array of nodes that is never written once it is filled. */
  private final @Nullable Object root;

  private final int size;

  private PersistentHashMap(@Nullable Object root, int size) {
    this.root = root;
    this.size = size;
  }

  /** Returns a map with no entries. */
  public static <K extends Comparable<K>, V> PersistentHashMap<K, V> empty() {
    return new PersistentHashMap<>(null, 0);
  }

  /** Returns a copy in which the key has this value. */
  public PersistentHashMap<K, V> with(K key, V value) {
    int hash = key.hashCode();
    Leaf chain = chainOf(hash);
    Leaf others = drop(chain, key);
    return new PersistentHashMap<>(
        replace(root, 0, hash, new Leaf(hash, key, value, others)),
        others == chain ? size + 1 : size);
  }

  /** Returns a copy that lacks the key. */
  public PersistentHashMap<K, V> without(K key) {
    int hash = key.hashCode();
    Leaf chain = chainOf(hash);
    Leaf others = drop(chain, key);
    return others == chain
        ? this
        : new PersistentHashMap<>(replace(root, 0, hash, others), size - 1);
  }

  /** Like {@link #get}. The reply was made when the value was stored. */
  @SuppressWarnings("unchecked")
  public Optional<V> find(K key) {
    Leaf leaf = leafOf(key);
    return leaf == null ? Optional.empty() : (Optional<V>) leaf.found;
  }

  @Override
  @SuppressWarnings("unchecked")
  public @Nullable V get(@Nullable Object key) {
    Leaf leaf = key == null ? null : leafOf(key);
    return leaf == null ? null : (V) leaf.value;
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
    Map<K, V> sorted = new TreeMap<>();
    collect(root, sorted);
    return Collections.unmodifiableMap(sorted).entrySet();
  }

  private @Nullable Leaf leafOf(Object key) {
    Leaf leaf = chainOf(key.hashCode());
    while (leaf != null && !Objects.equals(key, leaf.key)) {
      leaf = leaf.next;
    }
    return leaf;
  }

  private @Nullable Leaf chainOf(int hash) {
    Object node = root;
    for (int shift = 0; node instanceof Object[] children; shift += BITS) {
      node = children[slot(hash, shift)];
    }
    return node instanceof Leaf leaf && leaf.hash == hash ? leaf : null;
  }

  /** Returns the same chain if the key is not in it. */
  private static @Nullable Leaf drop(@Nullable Leaf chain, Object key) {
    for (Leaf leaf = chain; leaf != null; leaf = leaf.next) {
      if (leaf.key.equals(key)) {
        Leaf others = leaf.next;
        for (Leaf ahead = chain; ahead != leaf; ahead = ahead.next) {
          others = new Leaf(leaf.hash, requireNonNull(ahead).key, ahead.value, others);
        }
        return others;
      }
    }
    return chain;
  }

  /** Returns a copy of the node in which this hash code has this chain, or none. */
  private static @Nullable Object replace(
      @Nullable Object node, int shift, int hash, @Nullable Leaf chain) {
    @Nullable Object[] children;
    if (node instanceof Object[] shared) {
      children = shared.clone();
    } else if (node instanceof Leaf other && other.hash != hash) {
      children = new Object[WIDTH];
      children[slot(other.hash, shift)] = other;
    } else {
      return chain;
    }
    int slot = slot(hash, shift);
    children[slot] = replace(children[slot], shift + BITS, hash, chain);
    return chain != null || children[slot] instanceof Object[] ? children : shrunk(children);
  }

  /** A lone leaf takes its parent's place, or keys that have gone would leave arrays behind. */
  private static @Nullable Object shrunk(@Nullable Object[] children) {
    Object only = null;
    for (Object child : children) {
      if (child != null) {
        if (only != null || !(child instanceof Leaf)) {
          return children;
        }
        only = child;
      }
    }
    return only;
  }

  @SuppressWarnings("unchecked")
  private void collect(@Nullable Object node, Map<K, V> into) {
    if (node instanceof Object[] children) {
      for (Object child : children) {
        collect(child, into);
      }
    } else {
      for (Leaf leaf = (Leaf) node; leaf != null; leaf = leaf.next) {
        into.put((K) leaf.key, (V) leaf.value);
      }
    }
  }

  private static int slot(int hash, int shift) {
    return (hash >>> shift) & (WIDTH - 1);
  }
}

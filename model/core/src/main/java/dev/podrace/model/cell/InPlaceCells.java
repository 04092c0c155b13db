package dev.podrace.model.cell;

import dev.podrace.model.component.Concurrency;
import java.util.AbstractMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Cells whose values stay in the caller's map, for one thread. Each operation is run by the shipped
 * cells, which are given only the entries that it names, so the map can tell what it depends on.
 */
final class InPlaceCells<K extends Comparable<K>, V> extends Cells<K, V> {
  /** Marks a map as one that is not to be copied. */
  static final class Lent<K, V> extends AbstractMap<K, V> {
    final Map<K, V> map;

    Lent(Map<K, V> map) {
      this.map = map;
    }

    @Override
    public Set<Entry<K, V>> entrySet() {
      return map.entrySet();
    }
  }

  private final Concurrency concurrency;
  private final Map<K, V> map;

  InPlaceCells(Concurrency concurrency, Map<K, V> map) {
    this.concurrency = concurrency;
    this.map = map;
  }

  @Override
  @Nullable Version<V> read(K key) {
    return only(key).read(key);
  }

  @Override
  public Change<V> compute(K key, Function<@Nullable V, @Nullable V> decision) {
    Cells<K, V> cells = only(key);
    Change<V> change = cells.compute(key, decision);
    map.compute(key, (same, old) -> cells.get(key));
    return change;
  }

  @Override
  public List<K> keys() {
    return of(concurrency, map).keys();
  }

  @Override
  public Map<K, V> snapshot() {
    return of(concurrency, map).snapshot();
  }

  private Cells<K, V> only(K key) {
    V value = map.get(key);
    return of(concurrency, value == null ? Map.of() : Map.of(key, value));
  }
}

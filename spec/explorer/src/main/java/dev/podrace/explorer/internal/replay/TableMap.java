package dev.podrace.explorer.internal.replay;

import static java.util.Objects.requireNonNull;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A table in one state. A call with a key asks for that key's slot, and any other for them all. */
final class TableMap<K extends Comparable<? super K>, V> extends AbstractMap<K, V> {
  private final View view;
  private final Table<K, V> table;

  TableMap(View view, Table<K, V> table) {
    this.view = view;
    this.table = table;
  }

  @Override
  @SuppressWarnings("unchecked") // A key of another type fails the comparison, as in a TreeMap.
  public @Nullable V get(@Nullable Object key) {
    return view.get(table.slotOf((K) requireNonNull(key))).orElse(null);
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return get(key) != null;
  }

  @Override
  public @Nullable V put(K key, V value) {
    V old = get(key);
    view.set(table.slotOf(key), Optional.of(value));
    return old;
  }

  @Override
  @SuppressWarnings("unchecked") // As in get.
  public @Nullable V remove(@Nullable Object key) {
    V old = get(key);
    view.set(table.slotOf((K) requireNonNull(key)), Optional.empty());
    return old;
  }

  @Override
  public void replaceAll(BiFunction<? super K, ? super V, ? extends V> function) {
    forEach((key, value) -> put(key, function.apply(key, value)));
  }

  /** The entries come in the order of their keys, as they were when the iteration began. */
  @Override
  public Set<Entry<K, V>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public int size() {
        return entries().size();
      }

      @Override
      public Iterator<Entry<K, V>> iterator() {
        List<Entry<K, V>> entries = entries();
        return new Iterator<>() {
          private int next;

          @Override
          public boolean hasNext() {
            return next < entries.size();
          }

          @Override
          public Entry<K, V> next() {
            if (!hasNext()) {
              throw new NoSuchElementException();
            }
            return entries.get(next++);
          }

          @Override
          public void remove() {
            TableMap.this.remove(entries.get(next - 1).getKey());
          }
        };
      }
    };
  }

  private List<Entry<K, V>> entries() {
    view.ask(table);
    List<Entry<K, V>> entries = new ArrayList<>();
    table.slots.forEach(
        (key, slot) -> view.peek(slot).ifPresent(value -> entries.add(Map.entry(key, value))));
    return entries;
  }
}

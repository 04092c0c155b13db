package dev.podrace.model.api;

import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.collection.SwappedMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All that the store holds of one kind, as entries of a map that lists them in the order of their
 * keys. Each object has an entry, so a search can tell writes of different objects apart. Only a
 * creation touches the count, and the watches' entry is absent while none is open.
 */
public record Table<T>(Map<Key, Object> entries) {
  /** Names an entry: an object, or something of the store's own. */
  public record Key(boolean isObject, Name name) implements Comparable<Key> {
    @Override
    public int compareTo(Key other) {
      int order = Boolean.compare(isObject, other.isObject);
      return order != 0 ? order : name.compareTo(other.name);
    }

    @Override
    public String toString() {
      return isObject ? name.toString() : "(" + name + ")";
    }
  }

  private static final Key CREATED = new Key(false, Name.of("created"));
  private static final Key WATCHES = new Key(false, Name.of("watches"));

  /** Returns a table in which nothing has ever been. */
  public static <T> Table<T> empty() {
    return new Table<>(PersistentMap.<Key, Object>empty());
  }

  /** Returns the table in which these objects have been created. */
  public static <T> Table<T> of(Kind<T> kind, List<T> objects) {
    StoreView<T> view = new ApiStore().view(kind);
    objects.forEach(view::create);
    return view.snapshot();
  }

  /** Returns a table that holds this stored object just as it is, to try a write on. */
  public static <T> Table<T> holding(Name name, T object) {
    Table<T> table = Table.<T>empty().writable();
    table.set(name, Optional.of(object));
    return table;
  }

  /** Returns the objects, in the order of their names. */
  @SuppressWarnings("unchecked") // Here and below: only this class puts anything in the map.
  public List<T> list() {
    return entries.entrySet().stream()
        .filter(entry -> entry.getKey().isObject())
        .map(entry -> (T) entry.getValue())
        .toList();
  }

  /** Finds an object by its name. */
  @SuppressWarnings("unchecked")
  public Optional<T> get(Name name) {
    return Optional.ofNullable((T) entries.get(new Key(true, name)));
  }

  /** Returns a copy that a store can write to, and that any thread may read meanwhile. */
  public Table<T> writable() {
    return new Table<>(new SwappedMap<>(entries));
  }

  /** Returns how many serial numbers have been used up. */
  long created() {
    return (Long) entries.getOrDefault(CREATED, 0L);
  }

  /** Returns what each open watch has yet to deliver. */
  @SuppressWarnings("unchecked")
  PersistentMap<String, List<WatchEvent<T>>> watches() {
    return (PersistentMap<String, List<WatchEvent<T>>>)
        entries.getOrDefault(WATCHES, PersistentMap.empty());
  }

  void set(Name name, Optional<T> object) {
    store(new Key(true, name), object);
  }

  void setCreated(long count) {
    entries.put(CREATED, count);
  }

  void setWatches(Map<String, List<WatchEvent<T>>> open) {
    store(WATCHES, open.isEmpty() ? Optional.empty() : Optional.of(open));
  }

  private void store(Key key, Optional<?> value) {
    value.ifPresentOrElse(present -> entries.put(key, present), () -> entries.remove(key));
  }
}

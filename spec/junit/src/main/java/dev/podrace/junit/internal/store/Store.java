package dev.podrace.junit.internal.store;

import dev.podrace.model.api.Name;
import dev.podrace.model.collection.PersistentMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** All that the API server holds. Equal stores are one instance. */
public final class Store {
  private final Map<Map<String, Shelf>, Store> all;
  private final PersistentMap<String, Shelf> shelves;
  private final Shelf empty;
  private final List<Text> objects;

  private Store(
      Map<Map<String, Shelf>, Store> all, PersistentMap<String, Shelf> shelves, Shelf empty) {
    this.all = all;
    this.shelves = shelves;
    this.empty = empty;
    this.objects = shelves.values().stream().flatMap(shelf -> shelf.objects().stream()).toList();
  }

  /** Returns the empty store, from which all others of a search are made. */
  public static Store first() {
    return new Store(new HashMap<>(), PersistentMap.empty(), Shelf.first());
  }

  /** Returns the kinds that have objects. */
  public List<String> resources() {
    return shelves.keys();
  }

  public List<Text> objects() {
    return objects;
  }

  public Shelf shelf(String resource) {
    return shelves.getOrDefault(resource, empty);
  }

  public Store map(UnaryOperator<Text> change) {
    return holding(shelves.mapValues(shelf -> shelf.map(change)));
  }

  Store with(String resource, Name name, @Nullable Text object) {
    return with(resource, shelf(resource).with(name, object));
  }

  Store with(String resource, List<Text> others) {
    return with(resource, empty.holding(others));
  }

  private Store with(String resource, Shelf shelf) {
    return holding(
        shelf.objects().isEmpty() ? shelves.without(resource) : shelves.with(resource, shelf));
  }

  private Store holding(PersistentMap<String, Shelf> others) {
    return all.computeIfAbsent(others, any -> new Store(all, others, empty));
  }
}

package dev.podrace.model.controlplane.scheduler;

import dev.podrace.model.api.WatchEvent;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.port.PortException;
import java.util.List;
import java.util.Optional;

/**
 * The objects of one kind, and what their watch has yet to deliver.
 *
 * @param backlog absent while the watch is closed
 */
public record Watched<K extends Comparable<K>, T>(
    PersistentMap<K, T> objects, Optional<List<WatchEvent<T>>> backlog) {
  static <K extends Comparable<K>, T> Watched<K, T> empty() {
    return new Watched<>(PersistentMap.<K, T>empty(), Optional.empty());
  }

  Watched<K, T> put(K key, T object) {
    return object.equals(objects.get(key))
        ? this
        : after(objects.with(key, object), new WatchEvent.Changed<>(object));
  }

  Watched<K, T> delete(K key) {
    return after(objects.without(key), new WatchEvent.Deleted<>(require(key)));
  }

  T require(K key) {
    T object = objects.get(key);
    if (object == null) {
      throw new PortException(PortException.Kind.NOT_FOUND, key + " not found");
    }
    return object;
  }

  Optional<WatchEvent<T>> next() {
    return backlog.isPresent()
        ? backlog.get().stream().findFirst()
        : Optional.of(new WatchEvent.Listed<>(List.copyOf(objects.values())));
  }

  /** Returns how things stand once {@link #next} has been delivered. */
  Watched<K, T> advanced() {
    return new Watched<>(objects, Optional.of(backlog.orElse(List.of()).stream().skip(1).toList()));
  }

  Watched<K, T> closed() {
    return new Watched<>(objects, Optional.empty());
  }

  private Watched<K, T> after(PersistentMap<K, T> changed, WatchEvent<T> event) {
    return new Watched<>(changed, backlog.map(events -> Lists.plus(events, event)));
  }
}

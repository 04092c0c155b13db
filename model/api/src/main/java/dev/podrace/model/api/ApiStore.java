package dev.podrace.model.api;

import java.util.HashMap;
import java.util.Map;

/**
 * One store for objects of any kind. Kinds share nothing, so they neither contend nor lag alike.
 */
public final class ApiStore {
  private final Map<String, StoreView<?>> kinds = new HashMap<>();

  /** Gives up the kind of this name, so that its table can be held under other rules. */
  public synchronized void release(String kind) {
    kinds.remove(kind);
  }

  /** Returns the objects of a kind, of which there are none at first. */
  public <T> StoreView<T> view(Kind<T> kind) {
    return view(kind, Table.<T>empty().writable());
  }

  /** Returns the objects of a kind, which it keeps in {@code table} if the kind is new to it. */
  @SuppressWarnings("unchecked") // The view was made for this very kind.
  public synchronized <T> StoreView<T> view(Kind<T> kind, Table<T> table) {
    StoreView<?> view = kinds.computeIfAbsent(kind.name(), any -> new StoreView<>(kind, table));
    if (!view.holds(kind)) {
      throw new IllegalArgumentException("another kind is named " + kind.name());
    }
    return (StoreView<T>) view;
  }
}

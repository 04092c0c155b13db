package dev.podrace.junit.internal.code;

import dev.podrace.junit.internal.store.Shelf;
import dev.podrace.junit.internal.store.Store;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a mapper or a filter can read while it is handed an event. */
public final class Surroundings {
  public final Map<String, Shelf> caches;
  public final Store store;

  /** Whether each of its calls on the API server fails. */
  public final boolean callsFail;

  /** Whether one has made such a call. */
  public boolean hasCalled;

  /** What one has thrown, which loses its event. */
  public @Nullable Throwable thrown;

  public Surroundings(Map<String, Shelf> caches, Store store, boolean callsFail) {
    this.caches = caches;
    this.store = store;
    this.callsFail = callsFail;
  }
}

package dev.podrace.model.api;

import java.util.List;

/** What a watch delivers. */
public sealed interface WatchEvent<T> {
  /** The first event: every object that there is. */
  record Listed<T>(List<T> objects) implements WatchEvent<T> {
    /** Copies the objects. */
    public Listed {
      objects = List.copyOf(objects);
    }
  }

  /** An object was added or changed. */
  record Changed<T>(T object) implements WatchEvent<T> {}

  /** An object is gone. This is how it last stood. */
  record Deleted<T>(T object) implements WatchEvent<T> {}
}

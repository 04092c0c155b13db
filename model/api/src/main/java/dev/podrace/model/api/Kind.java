package dev.podrace.model.api;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * All that the store must be told to hold objects of type {@code T}, which is immutable.
 *
 * <p>The store remembers only the metadata that {@code T} has room for. A kind whose readers cannot
 * see a version or an age therefore has none, and its history adds no states to a search. A kind
 * that keeps finalizers, or grants a grace period, must keep the deletion too.
 */
public interface Kind<T> {
  /** Returns what one such object is called. No other kind of its store has that name. */
  String name();

  /** Reads an object's metadata. */
  Metadata metadataOf(T object);

  /** Returns the same body with as much of this metadata as it has room for. */
  T withMetadata(T object, Metadata metadata);

  /** Returns the grace that a deletion gets which asks for this much. */
  default Duration graceFor(T object, Duration asked) {
    return Duration.ZERO;
  }

  /** Returns the version that a change gives an object of this version, or a new one for 0. */
  default long versionAfter(long version) {
    return version + 1;
  }

  /** Says whether two objects differ only in what starts no new generation. */
  default boolean sameGeneration(T old, T next) {
    return withMetadata(next, metadataOf(old)).equals(old);
  }

  /** Returns the keys under which {@link View#find} has the object. */
  default List<String> keysOf(T object) {
    return List.of();
  }

  /** Makes the UID of an object that brings none. */
  default String uidFor(Name name, long serial) {
    return name() + "/" + name.name() + "-" + serial;
  }

  /** A kind with the status subresource: its status, and nothing else, is written through that. */
  interface WithStatus<T> extends Kind<T> {
    /** Returns the object with the status of {@code source}, or with a new object's if none. */
    T withStatusOf(T object, Optional<T> source);

    /** Returns what a write to the subresource makes of the old object. */
    default T statusWritten(T old, T wanted) {
      return withStatusOf(old, Optional.of(wanted));
    }
  }

  /** Returns a kind that has no status subresource and gets no grace. */
  static <T> Kind<T> of(String name, Function<T, Metadata> read, BiFunction<T, Metadata, T> write) {
    return new Kind<>() {
      @Override
      public String name() {
        return name;
      }

      @Override
      public Metadata metadataOf(T object) {
        return read.apply(object);
      }

      @Override
      public T withMetadata(T object, Metadata metadata) {
        return write.apply(object, metadata);
      }
    };
  }

  /** Returns a kind whose only metadata is a name outside any namespace. */
  static <T> Kind<T> named(String name, Function<T, String> nameOf) {
    return of(name, object -> Metadata.of(Name.of(nameOf.apply(object))), (object, any) -> object);
  }
}

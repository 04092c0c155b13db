package dev.podrace.model.api;

import java.util.List;
import java.util.Optional;

/**
 * The API server, as far as it holds one kind. Each call is atomic, and may throw {@link
 * dev.podrace.model.port.PortException}: {@code NOT_FOUND} if its target is missing, and {@code
 * CONFLICT} if a precondition does not hold. A write returns the object as it then stands, or as it
 * last stood. One that changes nothing makes no version and no event.
 */
public interface View<T> {
  /** Returns the objects, in the order of their names. */
  List<T> list();

  /** Returns the objects that have this among their {@linkplain Kind#keysOf keys}, by name. */
  List<T> find(String key);

  /** Finds an object by its name. */
  Optional<T> get(Name name);

  /** Creates an object, with the UID that it brings or a new one. Its name must be free. */
  T create(T object);

  /** Replaces all but the status. The UID and version that the object has are preconditions. */
  T update(T object);

  /** Updates an object, or creates it if it is missing. */
  T put(T object);

  /** Changes all but the status. An object that is being deleted gains no finalizer. */
  T patch(Target target, Patch<T> patch);

  /** Changes only the status. It fails with {@code NOT_FOUND} unless the kind has one. */
  T patchStatus(Target target, Patch<T> patch);

  /**
   * Asks for a deletion. The object goes once it has neither grace nor a finalizer. A second
   * request can only shorten the grace.
   */
  T delete(Target target, Deletion how);

  /**
   * Takes the next event of the named watch, which the first call opens. A watch lags for any time,
   * but keeps its order and loses nothing.
   */
  Optional<WatchEvent<T>> nextEvent(String watch);

  /** Closes a watch, as the end of its client's process does. */
  void closeWatch(String watch);

  /** Adds something to call, within the write, at each change of an object. */
  void onChanged(Runnable listener);

  /** Like {@link #onChanged}, but only while the named watch is open. */
  void onEvent(String watch, Runnable listener);
}

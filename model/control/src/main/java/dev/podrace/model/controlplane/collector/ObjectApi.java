package dev.podrace.model.controlplane.collector;

import java.util.List;

/**
 * The API server, as far as it holds owners and dependents. Any call may throw {@link
 * dev.podrace.model.port.PortException}; one that names a missing object fails with {@code
 * NOT_FOUND}.
 */
public interface ObjectApi {
  /** Returns every object, as of one instant. */
  List<ApiObject> list();

  /** Patches one owner reference out of a dependent, if it has it. */
  void removeOwner(String dependent, String owner);

  /** Removes the orphan finalizer, if it is there, upon which the object goes. */
  void removeOrphanFinalizer(String owner);

  /** Deletes an object. Fails with {@code CONFLICT} if it has changed since it was seen. */
  void deleteUnchanged(ApiObject seen);

  /** Creates an object, whose UID must never have been used. */
  void create(ApiObject object);

  /** Gives a dependent one more owner. */
  void addOwner(String dependent, String owner);

  /** Deletes an object, and leaves its dependents to be collected. A finalizer still holds it. */
  void delete(String uid);

  /** Deletes an object, and sets the finalizer that holds it until its dependents are released. */
  void deleteOrphaning(String uid);

  /** Sets what to call when any object changes. */
  void onChanged(Runnable listener);
}

package dev.podrace.model.controlplane.collector;

import java.util.List;

/**
 * An object of any kind, as far as ownership goes.
 *
 * @param uid tells it from every other object, past and future
 * @param owners the UIDs in its owner references
 * @param orphaning whether it is deleted, and held back by the orphan finalizer
 */
public record ApiObject(String uid, List<String> owners, boolean orphaning) {
  /** Copies the owners. */
  public ApiObject {
    owners = List.copyOf(owners);
  }

  /** Returns an object that is not being deleted. */
  public static ApiObject of(String uid, String... owners) {
    return new ApiObject(uid, List.of(owners), false);
  }

  /** Returns a copy with these owners. */
  public ApiObject ownedBy(List<String> uids) {
    return new ApiObject(uid, uids, orphaning);
  }
}

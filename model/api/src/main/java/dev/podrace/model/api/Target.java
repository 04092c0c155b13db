package dev.podrace.model.api;

import java.util.Optional;

/**
 * The object that a request is for, and the request's preconditions.
 *
 * @param version 0 if any will do
 */
public record Target(Name name, Optional<String> uid, long version) {
  /** Returns whichever object has this name. */
  public static Target of(Name name) {
    return new Target(name, Optional.empty(), 0);
  }

  /** Returns the object of this UID, in whatever version. */
  public static Target of(Name name, String uid) {
    return new Target(name, Optional.of(uid), 0);
  }
}

package dev.podrace.model.api;

import java.time.Duration;
import java.util.Optional;

/**
 * The part of an object's metadata that the server writes. An empty UID or a 0 stands for none.
 *
 * @param serial its place in the order in which objects of its kind were created
 * @param version grows with each change of this object
 * @param generation grows with each change outside metadata and status, and when deletion begins
 * @param deletion the grace period, once it is being deleted
 */
public record Stamp(
    String uid, long serial, long version, long generation, Optional<Duration> deletion) {
  /** Returns a stamp that has only a UID and a version. */
  public static Stamp of(String uid, long version) {
    return new Stamp(uid, 0, version, 0, Optional.empty());
  }

  Stamp next(long newVersion, boolean newGeneration, Optional<Duration> grace) {
    return new Stamp(uid, serial, newVersion, generation + (newGeneration ? 1 : 0), grace);
  }
}

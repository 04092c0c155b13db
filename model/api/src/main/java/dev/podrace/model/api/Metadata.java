package dev.podrace.model.api;

import dev.podrace.model.collection.PersistentMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All that the store knows of an object, besides its {@link Kind}. The rest is the object's body.
 *
 * @param generateName what a generated name starts with, if the object is created without one
 * @param owners the UIDs in its owner references
 * @param finalizers while any is left, a deleted object stays
 */
public record Metadata(
    Name name,
    String generateName,
    Map<String, String> labels,
    List<String> owners,
    List<String> finalizers,
    Stamp stamp) {
  /** Copies the collections. */
  public Metadata {
    labels = PersistentMap.copyOf(labels);
    owners = List.copyOf(owners);
    finalizers = List.copyOf(finalizers);
  }

  /** Returns metadata that has only a name. */
  public static Metadata of(Name name) {
    return new Metadata(name, "", Map.of(), List.of(), List.of(), Stamp.of("", 0));
  }

  /** Returns a copy with these labels and no others. */
  public Metadata withLabels(Map<String, String> all) {
    return new Metadata(name, generateName, all, owners, finalizers, stamp);
  }

  /** Returns a copy with these owners and no others. */
  public Metadata withOwners(List<String> all) {
    return new Metadata(name, generateName, labels, all, finalizers, stamp);
  }

  /** Returns a copy with these finalizers and no others. */
  public Metadata withFinalizers(List<String> all) {
    return new Metadata(name, generateName, labels, owners, all, stamp);
  }

  /** Returns a copy with this stamp. */
  public Metadata withStamp(Stamp other) {
    return new Metadata(name, generateName, labels, owners, finalizers, other);
  }

  /** Returns the stamp's UID. */
  public String uid() {
    return stamp.uid();
  }

  /** Says whether its deletion has been asked for. */
  public boolean isDeleting() {
    return stamp.deletion().isPresent();
  }

  /** Names the object, and no namesake of it. */
  public Target target() {
    return Target.of(name, uid());
  }

  /** Names the object, provided that it still has the UID and version that are given here. */
  public Target ifUnchanged() {
    return new Target(name, Optional.of(uid()).filter(uid -> !uid.isEmpty()), stamp.version());
  }
}

package dev.podrace.model.api.tree;

import dev.podrace.model.api.Name;
import dev.podrace.model.api.Target;
import java.util.Optional;

/** Reads the metadata of an object that is a tree. */
public final class Meta {
  public static final String LABELS = "metadata.labels";
  public static final String ANNOTATIONS = "metadata.annotations";
  public static final String FINALIZERS = "metadata.finalizers";
  public static final String OWNERS = "metadata.ownerReferences";

  private Meta() {}

  public static String name(Tree object) {
    return object.get("metadata").get("name").text();
  }

  public static String namespace(Tree object) {
    return object.get("metadata").get("namespace").text();
  }

  public static Name key(Tree object) {
    return new Name(namespace(object), name(object));
  }

  public static String uid(Tree object) {
    return object.get("metadata").get("uid").text();
  }

  public static Tree labels(Tree object) {
    return object.get("metadata").get("labels");
  }

  public static Tree annotation(Tree object, String key) {
    return object.at(ANNOTATIONS).get(key);
  }

  public static Tree generation(Tree object) {
    return object.get("metadata").get("generation");
  }

  public static boolean isDeleting(Tree object) {
    return object.get("metadata").has("deletionTimestamp");
  }

  public static long created(Tree object) {
    return Times.parse(object.at("metadata.creationTimestamp"));
  }

  /** Returns the resource version, or 0 if it has none that is a number. */
  public static long version(Tree object) {
    try {
      Tree version = object.get("metadata").get("resourceVersion");
      return version.isSet() ? Long.parseLong(version.text()) : 0;
    } catch (NumberFormatException e) {
      return 0;
    }
  }

  public static boolean hasFinalizer(Tree object, String finalizer) {
    return object.at(FINALIZERS).items().contains(Tree.of(finalizer));
  }

  /** Names the object, and no namesake of it. */
  public static Target target(Tree object) {
    return Target.of(key(object), uid(object));
  }

  /** Names the object in just this version. */
  public static Target ifUnchanged(Tree object) {
    return new Target(key(object), Optional.of(uid(object)), version(object));
  }

  /** Returns the owner reference of the object's controller, if it has one. */
  public static Tree controller(Tree object) {
    for (Tree owner : object.at(OWNERS).items()) {
      if (owner.get("controller").isTrue()) {
        return owner;
      }
    }
    return Tree.MISSING;
  }

  /** Returns the owner reference by which this object controls another. */
  public static Tree asController(Tree owner) {
    return Tree.map(
        "apiVersion",
        owner.get("apiVersion"),
        "kind",
        owner.get("kind"),
        "name",
        name(owner),
        "uid",
        uid(owner),
        "controller",
        true,
        "blockOwnerDeletion",
        true);
  }

  /** Says whether a pod has ended for good. */
  public static boolean isTerminal(Tree pod) {
    Tree phase = pod.get("status").get("phase");
    return phase.is("Succeeded") || phase.is("Failed");
  }

  /** Returns characters for a generated name, which spell no word, from a number's bits. */
  public static String suffix(long bits, int length) {
    String letters = "bcdfghjklmnpqrstvwxz2456789";
    long rest = (bits * 0x9E3779B97F4A7C15L) >>> 1;
    StringBuilder suffix = new StringBuilder();
    for (int i = 0; i < length; i++, rest /= letters.length()) {
      suffix.append(letters.charAt((int) (rest % letters.length())));
    }
    return suffix.toString();
  }
}

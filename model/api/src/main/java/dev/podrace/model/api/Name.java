package dev.podrace.model.api;

/** An object's name within its kind. The namespace is empty if the kind has none. */
public record Name(String namespace, String name) implements Comparable<Name> {
  /** Returns a name outside any namespace. */
  public static Name of(String name) {
    return new Name("", name);
  }

  @Override
  public int compareTo(Name other) {
    int order = namespace.compareTo(other.namespace);
    return order != 0 ? order : name.compareTo(other.name);
  }

  @Override
  public String toString() {
    return namespace.isEmpty() ? name : namespace + "/" + name;
  }
}

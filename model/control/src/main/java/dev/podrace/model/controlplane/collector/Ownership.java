package dev.podrace.model.controlplane.collector;

import dev.podrace.model.cell.Lists;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What a listing of objects leaves for the collector to do. */
final class Ownership {
  /** An owner that waits on its finalizer, and the dependents that still refer to it. */
  record Release(String owner, List<String> dependents) {}

  /** A dependent, and those of its owners that do not exist. */
  record Dangling(ApiObject dependent, List<String> missing) {
    boolean isGarbage() {
      return missing.equals(dependent.owners());
    }
  }

  private Ownership() {}

  static List<Release> releases(List<ApiObject> objects) {
    return objects.stream()
        .filter(ApiObject::orphaning)
        .map(owner -> new Release(owner.uid(), dependentsOf(owner.uid(), objects)))
        .toList();
  }

  /** An object that is itself being deleted is left to its finalizer. */
  static List<Dangling> dangling(List<ApiObject> objects) {
    Set<String> present = objects.stream().map(ApiObject::uid).collect(Collectors.toSet());
    return objects.stream()
        .filter(object -> !object.orphaning())
        .map(object -> new Dangling(object, Lists.without(object.owners(), present::contains)))
        .filter(dangling -> !dangling.missing().isEmpty())
        .toList();
  }

  private static List<String> dependentsOf(String owner, List<ApiObject> objects) {
    return objects.stream()
        .filter(object -> object.owners().contains(owner))
        .map(ApiObject::uid)
        .toList();
  }
}

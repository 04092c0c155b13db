package dev.podrace.kube.api;

import dev.podrace.model.api.View;
import dev.podrace.model.api.tree.Origin;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.api.tree.TreeKind;
import java.util.List;
import java.util.Optional;

/** All that the edge reads and writes. Whoever calls the edge lets one request in at a time. */
public interface Storage {
  /** Returns the store's view of a kind. A custom kind's rules change with its definition. */
  View<Tree> view(TreeKind kind);

  /** Returns the names of the kinds that may have objects. */
  List<String> resources();

  Origin origin();

  /** Returns the UID for a new object. A generated name follows from it. */
  String newUid(Tree wanted);

  /** Returns the version of the last write. */
  long version();

  /** Returns a kind's objects as they were at an earlier version, if that is still known. */
  default Optional<List<Tree>> listAt(TreeKind kind, long version) {
    return Optional.of(view(kind).list()).filter(any -> version == version());
  }
}

package dev.podrace.model.api.tree;

import dev.podrace.model.api.Name;
import dev.podrace.model.api.View;
import java.util.List;
import java.util.Optional;

/** The views of a store whose objects are trees. */
public interface Kinds {
  /** Where a kind's objects are. */
  record Home(String resource, boolean namespaced) {}

  /** Returns the view of one of {@link Resources}, or of any other kind that is named so. */
  View<Tree> view(String resource);

  /** Returns the kinds that may have objects. */
  List<String> resources();

  /** Finds the kind that an owner reference names. */
  Optional<Home> homeOf(String apiVersion, String kind);

  /** Returns the object that the reference names for a dependent in this namespace, if it lives. */
  default Optional<Tree> owner(String namespace, Tree reference) {
    return homeOf(reference.get("apiVersion").text(), reference.get("kind").text())
        .flatMap(
            home ->
                view(home.resource())
                    .get(
                        new Name(home.namespaced() ? namespace : "", reference.get("name").text())))
        .filter(owner -> reference.get("uid").is(Meta.uid(owner)));
  }
}

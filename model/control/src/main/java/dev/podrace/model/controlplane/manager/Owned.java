package dev.podrace.model.controlplane.manager;

import dev.podrace.model.api.tree.Keys;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Selector;
import dev.podrace.model.api.tree.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Finds the objects that a controller has. */
public final class Owned {
  private Owned() {}

  /** Returns those that name it as their controller. */
  public static List<Tree> by(Manager parts, Tree owner, String resource) {
    return parts.view(resource).find(Keys.owner(Meta.uid(owner))).stream()
        .filter(
            each ->
                Meta.controller(each).get("uid").is(Meta.uid(owner))
                    && Meta.namespace(each).equals(Meta.namespace(owner)))
        .toList();
  }

  /**
   * Like {@link #by}, after it has released what it no longer selects, and adopted what it does.
   */
  public static List<Tree> claim(
      Manager parts, Tree owner, String resource, Predicate<Tree> mayHave) {
    Predicate<Tree> selects =
        mayHave.and(each -> Selector.matches(owner.at("spec.selector"), Meta.labels(each)));
    List<Tree> own = new ArrayList<>();
    for (Tree each : by(parts, owner, resource)) {
      if (selects.test(each)) {
        own.add(each);
      } else if (!Meta.isDeleting(owner)) {
        parts.patch(resource, each, new Edit.Release(Meta.uid(owner)));
      }
    }
    Tree reference = Meta.asController(owner);
    List<Tree> strays =
        parts.view(resource).find(Keys.uncontrolled(Meta.namespace(owner))).stream()
            .filter(selects.and(each -> !Meta.isDeleting(each)))
            .toList();
    // The owner is read again: the strays may be what its own deletion has just set free.
    if (!strays.isEmpty()
        && parts
            .kinds()
            .owner(Meta.namespace(owner), reference)
            .filter(now -> !Meta.isDeleting(now))
            .isPresent()) {
      strays.forEach(
          each ->
              own.add(parts.view(resource).patch(Meta.target(each), new Edit.Adopt(reference))));
    }
    return own;
  }
}

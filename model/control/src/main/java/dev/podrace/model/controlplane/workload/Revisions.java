package dev.podrace.model.controlplane.workload;

import dev.podrace.model.api.Name;
import dev.podrace.model.api.View;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.manager.Edit;
import dev.podrace.model.controlplane.manager.Manager;
import dev.podrace.model.controlplane.manager.Owned;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The templates that a stateful set or a daemon set has had, as controller revisions. */
final class Revisions {
  static final String LABEL = "controller-revision-hash";
  private static final int LONGEST_PREFIX = 223;

  private Revisions() {}

  /** Returns a hash of the owner's template that gives a name which nothing in the view has. */
  static String freeHash(View<Tree> view, Tree owner) {
    for (long bits = owner.at("spec.template").toString().hashCode(); ; bits++) {
      String hash = Meta.suffix(bits, 10);
      if (view.get(new Name(Meta.namespace(owner), nameOf(owner, hash))).isEmpty()) {
        return hash;
      }
    }
  }

  static String nameOf(Tree owner, String hash) {
    String name = Meta.name(owner);
    return name.substring(0, Math.min(name.length(), LONGEST_PREFIX)) + "-" + hash;
  }

  static Tree templateOf(Tree revision) {
    return revision.at("data.spec.template").without("$patch");
  }

  /** Returns the owner's revisions, oldest first, having made its template the last of them. */
  static List<Tree> sync(Manager parts, Tree owner, String hashLabel) {
    View<Tree> view = parts.view(Resources.REVISIONS);
    List<Tree> all = new ArrayList<>(Owned.claim(parts, owner, Resources.REVISIONS, any -> true));
    all.sort(Comparator.comparingLong(each -> each.get("revision").number()));
    Tree template = owner.at("spec.template");
    Tree latest = Tree.of(all).get(all.size() - 1);
    if (templateOf(latest).equals(template) || Meta.isDeleting(owner)) {
      return all;
    }
    long next = latest.get("revision").number() + 1;
    Optional<Tree> known =
        all.stream().filter(each -> templateOf(each).equals(template)).findFirst();
    if (known.isPresent()) {
      all.remove(known.get());
      all.add(view.patch(Meta.target(known.get()), new Edit.Set("revision", Tree.of(next))));
    } else {
      String hash = freeHash(view, owner);
      all.add(
          view.create(
              Tree.map(
                  "apiVersion",
                  "apps/v1",
                  "kind",
                  "ControllerRevision",
                  "revision",
                  next,
                  "data",
                  Tree.EMPTY.withAt("spec.template", template.with("$patch", "replace")),
                  "metadata",
                  Tree.map(
                      "namespace",
                      Meta.namespace(owner),
                      "name",
                      nameOf(owner, hash),
                      "labels",
                      Meta.labels(template).with(hashLabel, hash),
                      "annotations",
                      owner.at(Meta.ANNOTATIONS),
                      "ownerReferences",
                      Tree.list(Meta.asController(owner))))));
    }
    return all;
  }

  /** Deletes the oldest of the revisions that are not in use, down to the owner's limit. */
  static void prune(Manager parts, Tree owner, List<Tree> all, Predicate<Tree> inUse) {
    List<Tree> spare = all.subList(0, all.size() - 1).stream().filter(inUse.negate()).toList();
    spare.stream()
        .limit(
            Math.max(
                0, spare.size() - owner.at("spec.revisionHistoryLimit").number(Integer.MAX_VALUE)))
        .forEach(each -> parts.delete(Resources.REVISIONS, each));
  }
}

package dev.podrace.model.controlplane.workload;

import dev.podrace.model.api.Name;
import dev.podrace.model.api.View;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.manager.Edit;
import dev.podrace.model.controlplane.manager.Manager;
import dev.podrace.model.port.PortException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The claims of a stateful set's pods. */
final class StatefulClaims {
  private StatefulClaims() {}

  private static List<Tree> templates(Tree set) {
    return set.at("spec.volumeClaimTemplates").items();
  }

  private static Name nameOf(Tree template, Tree pod) {
    return new Name(Meta.namespace(pod), Meta.name(template) + "-" + Meta.name(pod));
  }

  /** Returns the pod with a volume for each claim, in place of any of the same name. */
  static Tree mount(Tree set, Tree pod) {
    List<Tree> volumes = new ArrayList<>();
    templates(set)
        .forEach(
            each ->
                volumes.add(
                    Tree.map(
                        "name",
                        Meta.name(each),
                        "persistentVolumeClaim",
                        Tree.map("claimName", nameOf(each, pod).name()))));
    Tree claimed = Tree.of(volumes);
    pod.at("spec.volumes").stream()
        .filter(each -> !claimed.find("name", each.get("name").text()).exists())
        .forEach(volumes::add);
    return pod.withAt("spec.volumes", Tree.of(volumes).unlessZero());
  }

  /** Creates the claims that the pod lacks. It fails while one is on its way out. */
  static void create(Manager parts, Tree set, Tree pod) {
    View<Tree> claims = parts.view(Resources.CLAIMS);
    for (Tree template : templates(set)) {
      Name name = nameOf(template, pod);
      Optional<Tree> claim = claims.get(name);
      if (claim.isEmpty()) {
        claims.create(
            Tree.map(
                "apiVersion",
                "v1",
                "kind",
                "PersistentVolumeClaim",
                "spec",
                template.get("spec"),
                "metadata",
                Tree.map(
                    "namespace",
                    name.namespace(),
                    "name",
                    name.name(),
                    "annotations",
                    template.at(Meta.ANNOTATIONS),
                    "labels",
                    Meta.labels(template).withAll(set.at("spec.selector.matchLabels")))));
      } else if (Meta.isDeleting(claim.get())
          || Meta.controller(claim.get()).get("kind").is("Pod")) {
        throw new PortException(
            PortException.Kind.CONFLICT, "pvc " + name.name() + " is being deleted");
      }
    }
  }

  /** Gives the pod's claims the owner with which the retention policy wants them to go, if any. */
  static void retain(Manager parts, Tree set, Tree pod, boolean condemned) {
    Tree policy = set.at("spec.persistentVolumeClaimRetentionPolicy");
    Tree owner =
        condemned && policy.get("whenScaled").is("Delete")
            ? Meta.asController(pod)
            : Tree.when(policy.get("whenDeleted").is("Delete"), Meta.asController(set));
    for (Tree template : templates(set)) {
      parts
          .view(Resources.CLAIMS)
          .get(nameOf(template, pod))
          .ifPresent(
              claim -> {
                Tree others =
                    claim
                        .at(Meta.OWNERS)
                        .filter(
                            each ->
                                !each.get("uid").is(Meta.uid(set))
                                    && !each.get("uid").is(Meta.uid(pod)));
                Tree owners =
                    others.stream().anyMatch(each -> each.get("controller").isTrue())
                        ? others
                        : others.plus(owner).unlessZero();
                if (!Set.copyOf(owners.items()).equals(Set.copyOf(claim.at(Meta.OWNERS).items()))) {
                  parts.patch(Resources.CLAIMS, claim, new Edit.Set(Meta.OWNERS, owners));
                }
              });
    }
  }
}

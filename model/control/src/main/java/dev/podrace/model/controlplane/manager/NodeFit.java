package dev.podrace.model.controlplane.manager;

import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Selector;
import dev.podrace.model.api.tree.Tree;
import java.util.List;
import java.util.Optional;

/** What a pod demands of a node, whichever other pods are there. */
public final class NodeFit {
  public static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";

  private NodeFit() {}

  /** Says whether the pod's node selector and required node affinity take the node. */
  public static boolean selects(Tree podSpec, Tree node) {
    Tree required = podSpec.at("affinity.nodeAffinity").get(REQUIRED);
    return Selector.hasAll(podSpec.get("nodeSelector"), Meta.labels(node))
        && (!required.isSet()
            || required.get("nodeSelectorTerms").stream().anyMatch(term -> matches(term, node)));
  }

  /** A term that demands nothing matches no node. */
  public static boolean matches(Tree term, Tree node) {
    return term.get("matchExpressions").size() + term.get("matchFields").size() > 0
        && Selector.meetsAll(term.get("matchExpressions"), Meta.labels(node))
        && Selector.meetsAll(term.get("matchFields"), Tree.map("metadata.name", Meta.name(node)));
  }

  /** Returns a taint of the node, with one of these effects, that the pod does not tolerate. */
  public static Optional<Tree> repellingTaint(Tree podSpec, Tree node, String... effects) {
    return node.at("spec.taints").stream()
        .filter(taint -> List.of(effects).contains(taint.get("effect").text()))
        .filter(
            taint -> podSpec.get("tolerations").stream().noneMatch(each -> tolerates(each, taint)))
        .findFirst();
  }

  public static boolean tolerates(Tree toleration, Tree taint) {
    return toleration.get("effect").orElse(taint.get("effect")).equals(taint.get("effect"))
        && toleration.get("key").orElse(taint.get("key")).equals(taint.get("key"))
        && (toleration.get("operator").is("Exists")
            || toleration.get("value").text().equals(taint.get("value").text()));
  }
}

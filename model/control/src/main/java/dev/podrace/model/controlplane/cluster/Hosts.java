package dev.podrace.model.controlplane.cluster;

import dev.podrace.model.api.Name;
import dev.podrace.model.api.tree.Keys;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Selector;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.manager.Manager;
import dev.podrace.model.controlplane.manager.NodeFit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** All nodes with their pods, and the filters that look beyond one node. */
final class Hosts {
  private final Manager parts;
  private final List<Host> all = new ArrayList<>();

  Hosts(Manager parts) {
    this.parts = parts;
    for (Tree node : parts.view(Resources.NODES).list()) {
      Host host = new Host(node);
      parts.pods().find(Keys.node(Meta.name(node))).stream()
          .filter(pod -> !Meta.isTerminal(pod))
          .forEach(host::add);
      all.add(host);
    }
  }

  int size() {
    return all.size();
  }

  /** Returns the fitting node that the pod prefers, then the one with the fewest of its like. */
  Optional<Host> best(Tree pod, Consumer<String> refusals) {
    Optional<String> claims = unboundClaim(pod);
    List<Host> fitting = new ArrayList<>();
    for (Host host : all) {
      claims
          .or(() -> host.refusal(pod))
          .or(() -> refusal(pod, host))
          .ifPresentOrElse(refusals, () -> fitting.add(host));
    }
    return fitting.stream()
        .min(
            Comparator.comparing(
                    (Host host) ->
                        NodeFit.repellingTaint(pod.get("spec"), host.node, "PreferNoSchedule")
                            .isPresent())
                .thenComparingLong(host -> -preference(pod, host))
                .thenComparingInt(host -> host.siblingsOf(pod))
                .thenComparingInt(host -> host.pods.size()));
  }

  private static long preference(Tree pod, Host host) {
    return pod
        .at("spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution")
        .stream()
        .filter(each -> NodeFit.matches(each.get("preference"), host.node))
        .mapToLong(each -> each.get("weight").number())
        .sum();
  }

  private Optional<String> unboundClaim(Tree pod) {
    for (String name : SyncClaims.claimsOf(pod)) {
      Optional<Tree> claim =
          parts
              .view(Resources.CLAIMS)
              .get(new Name(Meta.namespace(pod), name))
              .filter(each -> !Meta.isDeleting(each));
      if (claim.isEmpty()) {
        return Optional.of("persistentvolumeclaim \"" + name + "\" not found");
      }
      if (!claim.get().at("status.phase").is("Bound")) {
        return Optional.of("pod has unbound immediate PersistentVolumeClaims");
      }
    }
    return Optional.empty();
  }

  private Optional<String> refusal(Tree pod, Host host) {
    if (pod.at("spec.topologySpreadConstraints").stream()
        .anyMatch(
            each -> each.get("whenUnsatisfiable").is("DoNotSchedule") && skews(pod, each, host))) {
      return Optional.of("node(s) didn't match pod topology spread constraints");
    }
    for (Tree term : terms(pod, "podAffinity")) {
      // The first pod of a group that wants to be together may go anywhere.
      boolean isFirst =
          matches(term, pod, pod)
              && Meta.labels(host.node).has(term.get("topologyKey").text())
              && all.stream()
                  .flatMap(each -> each.pods.stream())
                  .noneMatch(other -> matches(term, pod, other));
      if (!isFirst && domain(term, host).noneMatch(other -> matches(term, pod, other))) {
        return Optional.of("node(s) didn't match pod affinity rules");
      }
    }
    if (terms(pod, "podAntiAffinity").stream()
        .anyMatch(term -> domain(term, host).anyMatch(other -> matches(term, pod, other)))) {
      return Optional.of("node(s) didn't match pod anti-affinity rules");
    }
    for (Host near : all) {
      for (Tree other : near.repellers) {
        if (terms(other, "podAntiAffinity").stream()
            .anyMatch(term -> shareDomain(term, near, host) && matches(term, other, pod))) {
          return Optional.of("node(s) didn't satisfy existing pods anti-affinity rules");
        }
      }
    }
    return Optional.empty();
  }

  private boolean skews(Tree pod, Tree constraint, Host host) {
    String key = constraint.get("topologyKey").text();
    Map<Tree, Long> counts = new HashMap<>();
    all.stream()
        .filter(
            each -> Meta.labels(each.node).has(key) && NodeFit.selects(pod.get("spec"), each.node))
        .forEach(
            each ->
                counts.merge(
                    Meta.labels(each.node).get(key),
                    each.pods.stream()
                        .filter(other -> !Meta.isDeleting(other) && matches(constraint, pod, other))
                        .count(),
                    Long::sum));
    Long here = counts.get(Meta.labels(host.node).get(key));
    long least =
        counts.size() < constraint.get("minDomains").number(1)
            ? 0
            : Collections.min(counts.values());
    return here == null
        || here + (matches(constraint, pod, pod) ? 1 : 0) - least
            > constraint.get("maxSkew").number();
  }

  private static List<Tree> terms(Tree pod, String sort) {
    return pod.at("spec.affinity").get(sort).get(NodeFit.REQUIRED).items();
  }

  private Stream<Tree> domain(Tree term, Host host) {
    return all.stream()
        .filter(each -> shareDomain(term, each, host))
        .flatMap(each -> each.pods.stream());
  }

  private static boolean shareDomain(Tree term, Host one, Host other) {
    Tree domain = Meta.labels(one.node).get(term.get("topologyKey").text());
    return domain.exists()
        && domain.equals(Meta.labels(other.node).get(term.get("topologyKey").text()));
  }

  private boolean matches(Tree term, Tree owner, Tree other) {
    String namespace = Meta.namespace(other);
    Predicate<String> same = key -> Meta.labels(owner).get(key).equals(Meta.labels(other).get(key));
    boolean inScope =
        (term.get("namespaces").isEmpty() && !term.has("namespaceSelector"))
            ? namespace.equals(Meta.namespace(owner))
            : term.get("namespaces").texts().contains(namespace)
                || Selector.matches(
                    term.get("namespaceSelector"),
                    Meta.labels(Tree.of(parts.view(Resources.NAMESPACES).get(Name.of(namespace)))));
    return inScope
        && Selector.matches(term.get("labelSelector"), Meta.labels(other))
        && term.get("matchLabelKeys").texts().stream()
            .filter(Meta.labels(owner)::has)
            .allMatch(same)
        && term.get("mismatchLabelKeys").texts().stream()
            .filter(Meta.labels(owner)::has)
            .noneMatch(same);
  }
}

package dev.podrace.model.controlplane.scheduler;

import dev.podrace.model.controlplane.Node;
import java.util.List;

/**
 * Keeps its owner out of the topology domains of the pods that it matches, and them out of its
 * owner's.
 *
 * @param namespaces where it looks for pods; none means its owner's namespace
 * @param topologyKey the node label whose value names a domain
 */
public record AntiAffinityTerm(
    LabelSelector selector, List<String> namespaces, String topologyKey) {
  /** Refuses a blank topology key. */
  public AntiAffinityTerm {
    namespaces = List.copyOf(namespaces);
    if (topologyKey.isBlank()) {
      throw new IllegalArgumentException("an anti-affinity term needs a topology key");
    }
  }

  boolean matches(PodInfo owner, PodInfo other) {
    List<String> scope = namespaces.isEmpty() ? List.of(owner.name().namespace()) : namespaces;
    return scope.contains(other.name().namespace()) && selector.matches(other.labels());
  }

  /** A node that lacks the key is in no domain, so it shares none even with itself. */
  boolean sharesDomain(Node one, Node other) {
    String domain = one.labels().get(topologyKey);
    return domain != null && domain.equals(other.labels().get(topologyKey));
  }
}

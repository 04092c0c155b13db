package dev.podrace.model.controlplane.endpoints;

import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.pod.Pod;
import java.util.Map;
import java.util.Optional;

/** A service, which selects the pods that have all these labels. */
public record Service(String name, Map<String, String> selector, boolean publishNotReadyAddresses) {
  /** Copies the selector. */
  public Service {
    selector = PersistentMap.copyOf(selector);
  }

  /**
   * Returns the pod's endpoint, if it has one. A terminal pod's address may be another's by now.
   */
  public Optional<Endpoint> endpointOf(Pod pod) {
    if (pod.status().phase().isTerminal()
        || !pod.manifest().labels().entrySet().containsAll(selector.entrySet())) {
      return Optional.empty();
    }
    boolean ready = publishNotReadyAddresses || (pod.status().isReady() && !pod.isDeleting());
    return pod.status().podIp().map(ip -> new Endpoint(pod.uid(), ip, ready));
  }
}

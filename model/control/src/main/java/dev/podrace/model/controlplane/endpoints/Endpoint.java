package dev.podrace.model.controlplane.endpoints;

import dev.podrace.model.controlplane.Service;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodUid;
import java.util.Optional;

/** A pod's address in a service. Only a {@code ready} one gets traffic. */
public record Endpoint(PodUid pod, String ip, boolean ready) {
  /**
   * Returns the pod's endpoint, if it has one. A terminal pod's address may be another's by now.
   */
  public static Optional<Endpoint> of(Service service, Pod pod) {
    if (pod.status().phase().isTerminal()
        || !pod.manifest().labels().entrySet().containsAll(service.selector().entrySet())) {
      return Optional.empty();
    }
    boolean ready =
        service.publishNotReadyAddresses() || (pod.status().isReady() && !pod.isDeleting());
    return pod.status().podIp().map(ip -> new Endpoint(pod.uid(), ip, ready));
  }
}

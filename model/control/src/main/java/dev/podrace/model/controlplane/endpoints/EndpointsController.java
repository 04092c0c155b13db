package dev.podrace.model.controlplane.endpoints;

import dev.podrace.model.pod.Pod;
import java.util.Optional;
import java.util.function.Function;

/**
 * What the controller of one service is handed.
 *
 * @param endpointOf the decision, which must be pure
 */
public record EndpointsController(
    EndpointsApi api, String service, Function<Pod, Optional<Endpoint>> endpointOf) {
  /** Returns the shipped controller. */
  public static EndpointsController of(EndpointsApi api, Service service) {
    return new EndpointsController(api, service.name(), service::endpointOf);
  }
}

package dev.podrace.model.controlplane.endpoints;

import dev.podrace.model.api.View;
import dev.podrace.model.controlplane.Service;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.port.ApiServer;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * What the controller of one service is handed.
 *
 * @param endpointOf the decision, which must be pure. The shipped one is {@link Endpoint#of}
 */
public record EndpointsController(
    ApiServer pods,
    View<Endpoints> endpoints,
    Service service,
    BiFunction<Service, Pod, Optional<Endpoint>> endpointOf) {}

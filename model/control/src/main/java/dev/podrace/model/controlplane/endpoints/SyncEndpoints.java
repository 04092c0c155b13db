package dev.podrace.model.controlplane.endpoints;

import dev.podrace.model.driver.Stage;
import dev.podrace.model.port.PortException;
import java.util.List;

/**
 * Writes a service's endpoints from a list of pods. It is periodic, so the next run is its retry.
 */
public record SyncEndpoints() implements Stage<EndpointsController> {
  @Override
  public Stage<EndpointsController> run(EndpointsController parts) {
    try {
      return new Write(
          parts.pods().listPods().stream()
              .flatMap(pod -> parts.endpointOf().apply(parts.service(), pod).stream())
              .toList());
    } catch (PortException e) {
      return Stage.done();
    }
  }

  private record Write(List<Endpoint> endpoints) implements Stage<EndpointsController> {
    @Override
    public Stage<EndpointsController> run(EndpointsController parts) {
      try {
        parts.endpoints().put(new Endpoints(parts.service().name(), endpoints));
      } catch (PortException e) {
        // The next run writes what is true by then.
      }
      return Stage.done();
    }
  }
}

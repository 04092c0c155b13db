package dev.podrace.spec.neighbour.endpoints;

import dev.podrace.model.controlplane.endpoints.Endpoint;
import dev.podrace.model.controlplane.endpoints.EndpointsController;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.spec.race.Race;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The endpoints controller's upstream bug. */
public final class EndpointsRaces {
  public static final Race TERMINAL_POD_IP_REUSED =
      new Race(
          "terminal-pod-ip-reused",
          "A service sends a dead pod's traffic to a stranger",
          List.of("kubernetes/kubernetes#109414", "kubernetes/kubernetes#110255"),
          "A pod fails, and its IP is released. Its object keeps the IP, and its service,"
              + " which publishes unready addresses, keeps it as an endpoint. The next pod on the"
              + " node gets the same IP, and the service's traffic with it.",
          "A terminal pod is no endpoint, whatever its readiness or the service's settings.",
          EndpointsRules.NO_TERMINAL_ENDPOINT,
          new EndpointsScenario(
              parts ->
                  new EndpointsController(
                      parts.api(), parts.service(), EndpointsRaces::whateverItsPhase)),
          new EndpointsScenario(UnaryOperator.identity()),
          Map.of());

  private EndpointsRaces() {}

  private static Optional<Endpoint> whateverItsPhase(Pod pod) {
    return EndpointsScenario.SERVICE.endpointOf(
        pod.withStatus(pod.status().withPhase(PodPhase.RUNNING, "")));
  }
}

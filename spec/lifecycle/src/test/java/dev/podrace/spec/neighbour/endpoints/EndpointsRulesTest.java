package dev.podrace.spec.neighbour.endpoints;

import dev.podrace.model.controlplane.endpoints.EndpointsController;
import dev.podrace.spec.neighbour.Teeth;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class EndpointsRulesTest {
  @Test
  void aControllerThatPassesOverRunningPodsNeverCatchesUp() {
    Teeth.assertBreaks(
        EndpointsRules.ENDPOINTS_CATCH_UP,
        new EndpointsScenario(
            parts ->
                new EndpointsController(parts.api(), parts.service(), pod -> Optional.empty())));
  }
}

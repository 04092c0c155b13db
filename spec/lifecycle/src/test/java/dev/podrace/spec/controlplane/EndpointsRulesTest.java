package dev.podrace.spec.controlplane;

import java.util.Optional;
import org.junit.jupiter.api.Test;

class EndpointsRulesTest {
  @Test
  void aControllerThatPassesOverRunningPodsNeverCatchesUp() {
    Teeth.assertBreaks(
        EndpointsRules.ENDPOINTS_CATCH_UP,
        new EndpointsScenario((service, pod) -> Optional.empty()));
  }
}

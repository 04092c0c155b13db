package dev.podrace.spec.neighbour.balancer;

import dev.podrace.model.controlplane.balancer.ServiceController;
import dev.podrace.model.controlplane.balancer.SyncNodes;
import dev.podrace.spec.neighbour.Teeth;
import org.junit.jupiter.api.Test;

class BalancerRulesTest {
  @Test
  void backendsStayStaleUnlessPassesWakeTheUpdatePath() {
    Teeth.assertBreaks(
        BalancerRules.BALANCERS_CATCH_UP,
        new BalancerScenario(
            parts ->
                ServiceController.of(
                    parts.api(), parts.cloud(), Teeth.deafTo(new SyncNodes(), parts.wakeups()))));
  }
}

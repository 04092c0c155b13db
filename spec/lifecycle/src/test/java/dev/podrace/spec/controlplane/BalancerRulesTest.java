package dev.podrace.spec.controlplane;

import dev.podrace.model.controlplane.balancer.NodeFilter;
import dev.podrace.model.controlplane.balancer.SyncNodes;
import org.junit.jupiter.api.Test;

class BalancerRulesTest {
  @Test
  void backendsStayStaleUnlessPassesWakeTheUpdatePath() {
    Teeth.assertBreaks(
        BalancerRules.BALANCERS_CATCH_UP,
        new BalancerScenario(NodeFilter::balancerFor, real -> Teeth.deafTo(new SyncNodes(), real)));
  }
}

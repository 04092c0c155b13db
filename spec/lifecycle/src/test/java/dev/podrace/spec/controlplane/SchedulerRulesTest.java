package dev.podrace.spec.controlplane;

import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.controlplane.scheduler.NodeChoice;
import dev.podrace.model.controlplane.scheduler.NodeInfo;
import dev.podrace.model.controlplane.scheduler.Placement;
import dev.podrace.model.controlplane.scheduler.SchedulerCache;
import dev.podrace.model.pod.PodUid;
import dev.podrace.spec.world.Scenario;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class SchedulerRulesTest {
  @Test
  void aReturningNodeThatLooksEmptyGetsARepelledPod() {
    Teeth.assertBreaks(
        SchedulerRules.ANTI_AFFINITY_KEPT, Teeth.buggy("scheduler-cache-node-before-pod"));
  }

  @Test
  void ignoringAssumedPodsPutsTwoInOneDomain() {
    Placement blind =
        (pod, entries) -> {
          Map<String, NodeInfo> shown = new LinkedHashMap<>(entries);
          shown.replaceAll((name, entry) -> confirmed(entry));
          return NodeChoice.choose(pod, shown);
        };

    Teeth.assertBreaks(SchedulerRules.ANTI_AFFINITY_KEPT, zones(blind));
  }

  @Test
  void ignoringZonesPutsTwoInOneOnDifferentNodes() {
    Teeth.assertBreaks(
        SchedulerRules.ANTI_AFFINITY_KEPT,
        zones(
            (pod, entries) ->
                pod.uid().value().equals("db-1")
                    ? new Placement.Fits("node-2")
                    : new Placement.Unschedulable("not now")));
  }

  @Test
  void aPodThatIsNeverForgottenStaysInTheCache() {
    Teeth.assertBreaks(
        SchedulerRules.CACHE_CATCHES_UP,
        new SchedulerScenarios(
                NodeChoice::choose,
                real ->
                    Overriding.of(
                        SchedulerCache.class,
                        real,
                        "forgetPod",
                        given -> {
                          real.finishBinding((String) given[0], (PodUid) given[1]);
                          return real;
                        }))
            ::zones);
  }

  private static Scenario zones(Placement placement) {
    return new SchedulerScenarios(placement, UnaryOperator.identity())::zones;
  }

  private static NodeInfo confirmed(NodeInfo entry) {
    PersistentMap<PodUid, NodeInfo.Resident> pods = entry.pods();
    for (NodeInfo.Resident resident : entry.pods().values()) {
      if (resident.standing() != NodeInfo.Standing.CONFIRMED) {
        pods = pods.without(resident.pod().uid());
      }
    }
    return new NodeInfo(entry.node(), pods);
  }
}

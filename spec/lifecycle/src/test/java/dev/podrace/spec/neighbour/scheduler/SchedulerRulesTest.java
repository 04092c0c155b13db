package dev.podrace.spec.neighbour.scheduler;

import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.controlplane.scheduler.NodeChoice;
import dev.podrace.model.controlplane.scheduler.NodeInfo;
import dev.podrace.model.controlplane.scheduler.Placement;
import dev.podrace.model.pod.PodUid;
import dev.podrace.spec.neighbour.Teeth;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SchedulerRulesTest {
  @Test
  void aReturningNodeThatLooksEmptyGetsARepelledPod() {
    Teeth.assertBreaks(SchedulerRules.ANTI_AFFINITY_KEPT, SchedulerRaces.NODE_BEFORE_POD.buggy());
  }

  @Test
  void ignoringAssumedPodsPutsTwoInOneDomain() {
    Placement blind =
        (pod, entries) -> {
          Map<String, NodeInfo> shown = new LinkedHashMap<>(entries);
          shown.replaceAll((name, entry) -> confirmed(entry));
          return NodeChoice.choose(pod, shown);
        };

    Teeth.assertBreaks(
        SchedulerRules.ANTI_AFFINITY_KEPT,
        SchedulerScenarios.zones(SchedulerSetup.Substitutes.ofPlacement(blind)));
  }

  @Test
  void ignoringZonesPutsTwoInOneOnDifferentNodes() {
    Teeth.assertBreaks(
        SchedulerRules.ANTI_AFFINITY_KEPT,
        SchedulerScenarios.zones(
            SchedulerSetup.Substitutes.ofPlacement(
                (pod, entries) ->
                    pod.uid().value().equals("db-1")
                        ? new Placement.Fits("node-2")
                        : new Placement.Unschedulable("not now"))));
  }

  @Test
  void aPodThatIsNeverForgottenStaysInTheCache() {
    Teeth.assertBreaks(
        SchedulerRules.CACHE_CATCHES_UP,
        SchedulerScenarios.zones(
            SchedulerSetup.Substitutes.ofCache(
                real ->
                    new ForwardingCache(real) {
                      @Override
                      public void forgetPod(String node, PodUid uid) {
                        finishBinding(node, uid);
                      }
                    })));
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

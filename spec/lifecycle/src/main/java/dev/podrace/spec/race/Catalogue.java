package dev.podrace.spec.race;

import dev.podrace.model.cell.Lists;
import dev.podrace.spec.check.Race;
import dev.podrace.spec.check.Rule;
import dev.podrace.spec.check.Survey;
import dev.podrace.spec.neighbour.NeighbourRaces;
import dev.podrace.spec.node.NodeRules;
import java.util.List;

/** Everything that {@code podrace check} runs, and every rule. */
public final class Catalogue {
  private Catalogue() {}

  /** Returns the races. */
  public static List<Race> races() {
    return Lists.concat(
        List.of(
            KubeletRaces.sandboxErrorAfterDelete(),
            KubeletRaces.mirrorGoneBeforeGrace(),
            KubeletRaces.probeEventsLostOnRestart(),
            NetworkRaces.relistDuringNetworkSetup(),
            NetworkRaces.emptyNetnsWithoutError(),
            NetworkRaces.teardownWithoutNetns(),
            NetworkRaces.ipErrorBlocksStatus(),
            KubeletRaces.healthzFailsOnRuntimeError()),
        Lists.concat(
            NeighbourRaces.races(),
            List.of(
                Kubelet134Races.readyFlipsOnRestart(),
                Kubelet134Races.readyBeforeProbeWorkers(),
                Kubelet134Races.shorterGraceIgnored())));
  }

  /** Returns the scenarios that have no bug to put back. */
  public static List<Survey> surveys() {
    return Surveys.all();
  }

  /** Returns every rule. */
  public static List<Rule> rules() {
    return Lists.concat(
        List.of(Rule.NO_CRASH, Rule.NO_DEADLOCK),
        Lists.concat(NodeRules.all(), NeighbourRaces.rules()));
  }
}

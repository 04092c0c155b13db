package dev.podrace.spec.race;

import dev.podrace.model.cell.Lists;
import dev.podrace.spec.rule.NodeRules;
import dev.podrace.spec.rule.Rule;
import java.util.List;
import java.util.stream.Stream;

/** Everything that {@code podrace check} runs, and every rule. */
public final class Catalogue {
  private Catalogue() {}

  /** Returns the races. */
  public static List<Race> races() {
    return Stream.of(
            List.of(
                KubeletRaces.sandboxErrorAfterDelete(),
                KubeletRaces.mirrorGoneBeforeGrace(),
                KubeletRaces.probeEventsLostOnRestart(),
                NetworkRaces.relistDuringNetworkSetup(),
                NetworkRaces.emptyNetnsWithoutError(),
                NetworkRaces.teardownWithoutNetns(),
                NetworkRaces.ipErrorBlocksStatus(),
                KubeletRaces.healthzFailsOnRuntimeError()),
            ControlPlaneRaces.ALL,
            WorkerRaces.all(),
            StaticPodRaces.all(),
            PlegRaces.all(),
            AddressRaces.all(),
            StatusRaces.all(),
            List.of(
                Kubelet134Races.readyFlipsOnRestart(),
                Kubelet134Races.readyBeforeProbeWorkers(),
                Kubelet134Races.shorterGraceIgnored(),
                Kubelet134Races.postStartForgotten(),
                Kubelet134Races.vanishedContainerRunsAgain()),
            ProberRaces.all(),
            InitRaces.all(),
            AdmissionRaces.all(),
            VolumeRaces.all())
        .flatMap(List::stream)
        .toList();
  }

  /** Returns the bugs that have no upstream report. They are searched only when they are named. */
  public static List<Race> suspects() {
    return Suspects.all();
  }

  /** Returns the scenarios that have no bug to put back. */
  public static List<Survey> surveys() {
    return Lists.concat(Surveys.all(), Lists.concat(BroadSurveys.all(), DeepSurveys.all()));
  }

  /** Returns every rule. */
  public static List<Rule> rules() {
    return Lists.concat(
        List.of(Rule.NO_CRASH, Rule.NO_DEADLOCK),
        Lists.concat(NodeRules.all(), ControlPlaneRaces.RULES));
  }
}

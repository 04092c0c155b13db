package dev.podrace.spec.race;

import static java.util.stream.Collectors.toSet;

import dev.podrace.model.cell.Lists;
import dev.podrace.spec.rule.NodeRules;
import dev.podrace.spec.rule.Rule;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Everything that {@code podrace check} runs, and every rule. */
public final class Catalogue {
  /** From creation and at full grain, each of these has millions of states. */
  static final Set<String> IN_FULL_AT_NIGHT =
      Set.of("stale-list-resurrects-pod", "late-del-hits-new-pod", "status-write-hits-namesake");

  private Catalogue() {}

  /** Returns the races. */
  public static List<Race> races() {
    Set<String> inFull =
        ofTheFourActivities().stream()
            .map(Race::id)
            .filter(id -> !IN_FULL_AT_NIGHT.contains(id))
            .collect(toSet());
    return listed().stream()
        .map(race -> inFull.contains(race.id()) ? race.withShippedInFull() : race)
        .toList();
  }

  /** Returns the races of the relist, network set-up, deletion and status updates. */
  static List<Race> ofTheFourActivities() {
    return Stream.of(
            List.of(
                NetworkRaces.relistDuringNetworkSetup(),
                NetworkRaces.emptyNetnsWithoutError(),
                NetworkRaces.teardownWithoutNetns()),
            WorkerRaces.all(),
            PlegRaces.all(),
            AddressRaces.all(),
            StatusRaces.all())
        .flatMap(List::stream)
        .toList();
  }

  private static List<Race> listed() {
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
            MirrorRaces.all(),
            PlegRaces.all(),
            AddressRaces.all(),
            StatusRaces.all(),
            List.of(
                Kubelet134Races.readyFlipsOnRestart(),
                Kubelet134Races.readyBeforeProbeWorkers(),
                Kubelet134Races.shorterGraceIgnored(),
                Kubelet134Races.postStartForgotten(),
                Kubelet134Races.vanishedContainerRunsAgain(),
                Kubelet134Races.initRestartCountFalls()),
            ProberRaces.all(),
            InitRaces.all(),
            AdmissionRaces.all(),
            VolumeRaces.all(),
            NeedlessRaces.all(),
            DisruptionRaces.all())
        .flatMap(List::stream)
        .toList();
  }

  /**
   * Returns the bugs that no real kubelet has shown. They are searched only when they are named.
   */
  public static List<Race> suspects() {
    return Suspects.all();
  }

  /** Returns the scenarios that have no bug to put back. */
  public static List<Survey> surveys() {
    return Stream.of(
            Surveys.all(),
            BroadSurveys.all(),
            DisruptionSurveys.all(),
            DeepSurveys.all(),
            Shapes.all(),
            ClusterSurveys.ALL)
        .flatMap(List::stream)
        .toList();
  }

  /** Returns every rule. */
  public static List<Rule> rules() {
    return Lists.concat(
        List.of(Rule.NO_CRASH, Rule.NO_DEADLOCK),
        Lists.concat(NodeRules.all(), ControlPlaneRaces.RULES));
  }
}

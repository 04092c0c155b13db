package dev.podrace.cli.audit;

import static dev.podrace.cli.audit.Watches.set;
import static dev.podrace.cli.audit.Watches.verdicts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Edits of legal recordings: each rule finds its planted breach, and spares what only looks like
 * one.
 */
class AuditStatusRulesTest {
  private static final String MAIN = "status/containerStatuses/main/";
  private static final String INIT1 = "status/initContainerStatuses/init1/";
  private static final String READY = "status/conditions/Ready/";
  private static final String RUNNING = "{'running': {}}";
  private static final String LOST =
      "{'terminated': {'exitCode': 137, 'reason': 'ContainerStatusUnknown'}}";

  private static List<ObjectNode> firstLines(String scenario, int count) {
    return new ArrayList<>(Recording.current(scenario).pods().subList(0, count));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          never-exit-0      | 5 | status/conditions/Ready/status                  | 'True'          | terminal-is-not-ready
          never-exit-0      | 5 | status/conditions/ContainersReady/status        | 'True'          | terminal-is-not-ready
          always-crash-loop | 19| status/containerStatuses/main/state             | {'running': {}} | terminal-means-stopped
          sidecar           | 10| status/initContainerStatuses/side/state         | {'running': {}} | terminal-means-stopped
          never-exit-7      | 5 | status/phase                                    | 'Succeeded'     | outcome-is-observed
          never-exit-0      | 6 | status/phase                                    | 'Running'       | history-is-kept
          never-exit-0      | 6 | status/phase                                    | 'Failed'        | history-is-kept
          static-exit-0     | 5 | status/phase                                    | 'Pending'       | history-is-kept
          always-crash-loop | 9 | status/containerStatuses/main/restartCount      | 1               | history-is-kept
          init-fails-always | 9 | status/initContainerStatuses/init1/restartCount | 0               | history-is-kept
          never-exit-7      | 5 | status/containerStatuses/main/state/terminated/exitCode | 0       | history-is-kept
          readiness-flap    | 3 | status/conditions/Ready/status                  | 'True'          | ready-matches-containers
          readiness-flap    | 3 | status/conditions/ContainersReady/status        | 'True'          | ready-matches-containers
          readiness-flap    | 4 | status/conditions/ContainersReady/status        | 'False'         | ready-matches-containers
          readiness-flap    | 3 | status/containerStatuses/main/ready             | true            | ready-matches-containers
          readiness-flap    | 4 | status/containerStatuses/main/state             | {'waiting': {}} | ready-matches-containers
          sidecar           | 4 | status/initContainerStatuses/side/ready         | false           | ready-matches-containers
          delete-graceful   | 3 | status/containerStatuses/main/started           | false           | ready-matches-containers
          init-ok           | 5 | status/containerStatuses/main/state             | {'running': {}} | init-before-app
          init-ok           | 3 | status/initContainerStatuses/init2/state        | {'running': {}} | init-before-app
          init-ok           | 7 | status/initContainerStatuses/init2/state/terminated/exitCode | 1  | init-before-app
          init-ok           | 7 | status/containerStatuses/main/state/running/startedAt | '2020-01-01T00:00:00Z' | init-before-app
          init-ok           | 7 | status/conditions/Initialized/status            | 'False'         | init-before-app
          init-ok           | 5 | status/conditions/Initialized/status            | 'True'          | init-before-app
          sidecar-delete    | 2 | status/initContainerStatuses/side2/state        | {'running': {}} | init-before-app
          never-exit-7      | 4 | status/containerStatuses/main/restartCount      | 1               | never-means-once
          always-crash-loop | 5 | spec/restartPolicy                              | 'Never'         | never-means-once
          always-crash-loop | 5 | spec/containers/main/restartPolicy              | 'Never'         | never-means-once
          always-exit-0     | 5 | spec/restartPolicy                              | 'OnFailure'     | history-is-kept
          """)
  void aPlantedEditIsFound(String scenario, int line, String field, String value, String rule) {
    List<ObjectNode> pods = firstLines(scenario, line);
    assertThat(verdicts(pods)).isEmpty();

    set(pods, line, field, value);

    assertThat(verdicts(pods)).containsExactly("violation " + rule + " pods:" + line);
  }

  @Test
  void aSecondRunUnderNeverShowsInASingleUpdate() {
    List<ObjectNode> pods = firstLines("always-crash-loop", 5).subList(4, 5);
    set(pods, 1, "spec/restartPolicy", "'Never'");

    assertThat(verdicts(pods)).containsExactly("violation never-means-once pods:1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          spec/containers/main/restartPolicy      | 'OnFailure'
          spec/containers/main/restartPolicyRules | [{'action': 'Restart'}]
          spec/containers/main/image              | 'another'
          """)
  void aContainerMayRunAgainUnderNeverForACauseOfItsOwn(String field, String value) {
    List<ObjectNode> pods = firstLines("always-crash-loop", 6);
    set(pods, 1, 6, "spec/restartPolicy", "'Never'");
    set(pods, 4, 6, field, value);

    assertThat(verdicts(pods)).isEmpty();
  }

  @Test
  void aLostContainerIsCountedAsARestartUnderNever() {
    List<ObjectNode> pods = firstLines("never-exit-7", 4);
    set(pods, 4, MAIN + "lastState", LOST);
    set(pods, 4, MAIN + "restartCount", "1");

    assertThat(verdicts(pods)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"liveness-kill", "sandbox-killed-always"})
  void aContainerThatTheKubeletReplacesMayExitWithZeroUnderOnFailure(String scenario) {
    List<ObjectNode> pods = Recording.current(scenario).pods();
    // The main container's exit is published before its init container has run again.
    pods.removeIf(each -> each.at("/object/status/containerStatuses/0/state").has("terminated"));
    set(pods, 1, pods.size(), "spec/restartPolicy", "'OnFailure'");

    assertThat(verdicts(pods)).isEmpty();
  }

  @Test
  void theControlPlaneMayMarkAndFailThePodsOfALostNode() {
    List<ObjectNode> pods = firstLines("delete-graceful", 5);
    set(pods, 4, 5, READY + "status", "'False'");
    set(pods, 5, "status/phase", "'Failed'");

    assertThat(verdicts(pods)).isEmpty();
  }

  @Test
  void thePodCollectorMayFailAReadyPodButAKubeletMayNot() {
    List<ObjectNode> pods = firstLines("delete-graceful", 3);
    set(pods, 3, "status/phase", "'Failed'");
    set(pods, 3, "status/conditions/DisruptionTarget/reason", "'DeletionByPodGC'");
    assertThat(verdicts(pods)).isEmpty();

    set(pods, 3, "status/conditions/DisruptionTarget/reason", "'TerminationByKubelet'");
    assertThat(verdicts(pods))
        .containsExactly(
            "violation terminal-is-not-ready pods:3", "violation terminal-means-stopped pods:3");
  }

  @Test
  void aRestartThatWasOnlyGuessedMayBeTakenBack() {
    List<ObjectNode> pods = firstLines("always-crash-loop", 8);
    set(pods, 7, MAIN + "lastState", LOST);
    set(pods, 7, MAIN + "restartCount", "3");

    assertThat(verdicts(pods)).isEmpty();
  }

  @Test
  void readinessWithinTheInitialDelayIsAKnownBug() {
    List<ObjectNode> pods = firstLines("readiness-flap", 4);
    set(pods, 1, 4, "spec/containers/main/readinessProbe/initialDelaySeconds", "6");
    assertThat(verdicts(pods)).isEmpty();

    set(pods, 1, 4, "spec/containers/main/readinessProbe/initialDelaySeconds", "60");
    assertThat(verdicts(pods)).containsExactly("known verdicts-are-earned pods:4");
  }

  @Test
  void withoutUidsAPodIsStillToldFromItsSuccessor() {
    List<ObjectNode> pods =
        Watches.join(Recording.current("never-exit-0").pods(), firstLines("never-exit-0", 3));
    set(pods, 1, pods.size(), "metadata/uid", "null");
    set(pods, 1, pods.size(), "metadata/resourceVersion", "null");

    assertThat(verdicts(pods)).isEmpty();
  }

  @Test
  void anEphemeralContainerIsNotJudged() {
    List<ObjectNode> pods = firstLines("never-exit-0", 5);
    set(pods, 3, 5, "spec/ephemeralContainers", "[{'name': 'debug'}]");
    set(
        pods,
        3,
        5,
        "status/ephemeralContainerStatuses",
        "[{'name': 'debug', 'ready': false, 'state': " + RUNNING + "}]");

    assertThat(verdicts(pods)).isEmpty();
  }

  @Test
  void aStaticPodMayBeginANewLifeUnderItsMirrorPod() {
    List<ObjectNode> pods = firstLines("static-exit-0", 5);
    set(pods, 3, 4, MAIN + "restartCount", "2");
    set(pods, 5, "status", pods.get(1).at("/object/status").toString());
    set(pods, 5, MAIN + "containerID", "'containerd://new'");

    assertThat(verdicts(pods)).isEmpty();
  }

  @Test
  void aStaticPodThatFailsBeforeItStopsIsAKnownBug() {
    List<ObjectNode> pods = firstLines("static-exit-0", 2);
    set(pods, 2, "status/phase", "'Failed'");
    set(pods, 2, "status/reason", "'DeadlineExceeded'");

    assertThat(verdicts(pods)).containsExactly("known terminal-means-stopped pods:2");
  }

  @Test
  void anInitContainerThatWasLostSightOfDoesNotHoldTheAppBack() {
    List<ObjectNode> pods = firstLines("init-ok", 7);
    set(pods, 7, INIT1 + "state", LOST);

    assertThat(verdicts(pods)).isEmpty();
  }

  @Test
  void aShortenedGracePeriodThatIsKeptIsNoFinding() {
    List<ObjectNode> pods = firstLines("delete-grace-shortened", 7);
    set(
        pods,
        7,
        MAIN + "state/terminated/finishedAt",
        pods.get(6).at("/object/metadata/deletionTimestamp").toString());

    assertThat(verdicts(pods)).isEmpty();
  }
}

package dev.podrace.cli.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.cli.Ran;
import dev.podrace.cli.io.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Our kubelet, under the 1.34 profile, against what real ones published.
 *
 * <p>Every pod of every recording from 1.29 on conforms under its own release; most of those from
 * 1.30 to 1.33 are tried only at night. Those of 1.34.3 need no more faults and restarts than their
 * scenarios' steps, and seeded parts of them conform too, with a late start and skipped updates.
 */
class ConformIT {
  /** The scenarios whose faults or restarts show in a status. Any other needs none. */
  private static final Map<String, String> EXPLANATIONS =
      Map.of(
          "cni-del-fails-then-ok",
          "faults 1, restarts 0",
          "delete-during-failing-cni-add",
          "faults 1, restarts 0",
          "image-missing",
          "faults 1, restarts 0",
          "sandbox-killed-always",
          "faults 1, restarts 0",
          "sandbox-killed-never",
          "faults 1, restarts 0",
          "restart-finished-pod",
          "faults 0, restarts 1",
          "restart-finished-static-pod",
          "faults 0, restarts 1",
          "restart-startup-probe",
          "faults 0, restarts 1",
          "static-changed-while-kubelet-down",
          "faults 1, restarts 0",
          "evicted-for-storage",
          "faults 1, restarts 0");

  static List<Recording> current() {
    return Recording.allCurrent();
  }

  @ParameterizedTest
  @MethodSource("current")
  void everyPodConformsWithNoMoreMishapsThanItsScenarioHad(Recording recording) throws IOException {
    Conforming result = Conforming.of(recording.pods(), "--kubelet", "1.34");
    assertThat(result.verdicts())
        .hasSize(result.json().get("pods").asInt())
        .containsOnly("conforms");
    assertThat(result.status()).isZero();
    assertThat(result.total("faults"))
        .isLessThanOrEqualTo(
            steps(
                recording,
                "wait.*Evicted.*|wait phase=Failed|write-static .+|cni.*fail=.*|kill-.*|wait"
                    + " .*=ErrImage.*"));
    assertThat(result.total("restarts"))
        .isLessThanOrEqualTo(steps(recording, "(re)?start-kubelet"));
    assertThat("faults " + result.total("faults") + ", restarts " + result.total("restarts"))
        .isEqualTo(EXPLANATIONS.getOrDefault(recording.scenario(), "faults 0, restarts 0"));
  }

  static List<Recording> further() {
    return Recording.further();
  }

  @ParameterizedTest
  @MethodSource("further")
  void everyPodOfTheFurtherRecordingsConforms(Recording recording) {
    assertThat(Conforming.of(recording.pods(), "--kubelet", "1.34").verdicts())
        .containsOnly("conforms");
  }

  @ParameterizedTest
  @CsvSource({
    "kubelet-disruption, the node is under pressure",
    "storage-eviction, the pod exceeds its storage limit",
    "resize, no fault"
  })
  void aDisruptionConformsWithItsCause(String incident, String cause) {
    assertThat(Conforming.run(Watches.incident(incident)).words()).contains(cause, "conforms 1.");
  }

  @Test
  void anEndWithNoTraceNeedsAStorageLimit() {
    List<ObjectNode> watch = Watches.incident("kubelet-disruption");
    Watches.set(watch, 3, "status/conditions/DisruptionTarget/status", "'False'");
    assertThat(Conforming.of(watch).refusedLines()).containsExactly(3);
  }

  @Test
  void thePodCollectorsUpdateIsPassedOver() {
    List<ObjectNode> watch = Recording.current("delete-graceful").pods().subList(0, 4);
    Watches.set(watch, 4, "status/phase", "'Failed'");
    assertThat(Conforming.of(watch).refusedLines()).containsExactly(4);
    Watches.set(watch, 4, "status/conditions/DisruptionTarget/reason", "'DeletionByPodGC'");
    assertThat(Conforming.of(watch).verdicts()).containsExactly("conforms");
  }

  /**
   * Kubelet 1.29 has every trait that 1.34 lacks. Those between differ only in a new sandbox, so
   * the rest of theirs is for the night.
   */
  static List<Recording> older() {
    return Recording.profiled().stream()
        .filter(each -> !each.release().equals("1.34.3"))
        .filter(
            each ->
                Boolean.getBoolean("podrace.nightly")
                    || each.release().equals("1.29.4")
                    || each.scenario().startsWith("sandbox-"))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("older")
  void everyPodOfAnOlderReleaseConformsUnderIt(Recording recording) {
    Conforming result = Conforming.of(recording.pods(), "--kubelet", recording.release());
    assertThat(result.verdicts()).containsOnly("conforms");
    assertThat(result.status()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "1.29.4, liveness-kill, 1.29 1.30",
    "1.31.4, sandbox-killed-always, 1.29 1.30 1.31",
    "1.33.4, sandbox-killed-always, 1.32 1.33 1.34",
    "1.33.4, liveness-kill, 1.29 1.30 1.31 1.32 1.33 1.34",
    "1.34.3, liveness-kill, 1.34"
  })
  void withNoReleaseNamedItSaysWhichExplainTheWatch(
      String version, String scenario, String releases) {
    Conforming result = Conforming.of(new Recording(version, scenario).pods());
    assertThat(result.json().get("releases"))
        .map(JsonNode::asText)
        .containsExactly(releases.split(" "));
    assertThat(result.status()).isZero();
  }

  @ParameterizedTest
  @MethodSource("current")
  void soDoesAWatchThatStartsLateAndSkips(Recording recording) {
    List<ObjectNode> watch = recording.pods();
    Random random = new Random(Long.getLong("podrace.seed", 1) + recording.scenario().hashCode());
    List<ObjectNode> rest = watch.subList(random.nextInt(watch.size() - 1), watch.size());
    List<ObjectNode> seen =
        rest.stream()
            .filter(update -> update.equals(rest.get(0)) || random.nextInt(3) > 0)
            .toList();

    assertThat(Conforming.of(seen).verdicts()).containsOnly("conforms");
  }

  @ParameterizedTest
  @CsvSource({
    "1.17.2, Initialized True instead of absent",
    "1.22.4, phase Running instead of Failed (DeadlineExceeded)"
  })
  void aPodThatFailsWhileItRunsIsRefused(String version, String alternative) {
    Ran ran = Conforming.run(new Recording(version, "active-deadline").pods());

    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.words())
        .contains(
            "-:4: violation: kubelet-could-publish",
            "after the 2 versions",
            alternative,
            "-:3 p: Running",
            "refused 1");
  }

  @ParameterizedTest
  @CsvSource({"restart-finished-pod, 6", "restart-startup-probe, 8", "static-exit-0, 4"})
  void theShippedKubeletHasNoneOfTheOddities(String scenario, int line) {
    assertThat(
            Conforming.of(Recording.current(scenario).pods(), "--kubelet", "shipped")
                .refusedLines())
        .containsExactly(line);
  }

  @Test
  void aPodThatHasCrashedThousandsOfTimesTakesNoLonger() {
    List<ObjectNode> watch = Recording.current("always-crash-loop").pods().subList(14, 17);
    Watches.set(watch, 1, 3, "status/containerStatuses/main/restartCount", "5000");

    assertThat(Conforming.of(watch, "--max-states", "20000").verdicts())
        .containsExactly("conforms");
  }

  @Test
  void readyBehindAGateThatNeverOpensIsRefused() {
    List<ObjectNode> watch = Recording.current("readiness-gate").pods().subList(0, 3);
    Watches.set(watch, 3, "status/conditions/Ready/status", "'True'");
    Watches.set(watch, 3, "status/conditions/Ready/reason", "''");

    assertThat(Conforming.of(watch).refusedLines()).containsExactly(3);
  }

  @Test
  void theNodeControllersUpdateIsPassedOver() {
    List<ObjectNode> watch = Recording.current("delete-graceful").pods();
    watch.add(3, watch.get(2).deepCopy());
    Watches.set(watch, 4, "status/conditions/Ready/status", "'False'");
    Watches.set(watch, 4, "status/conditions/Ready/lastTransitionTime", "'2030-01-01T00:00:00Z'");

    assertThat(Conforming.of(watch).verdicts()).containsExactly("conforms");
  }

  @Test
  void whatIsNotModelledIsNotJudged() {
    List<ObjectNode> watch = Recording.current("never-exit-7").pods();
    Watches.set(watch, 5, 7, "status/phase", "'Unknown'");

    Ran ran = Conforming.run(watch);

    assertThat(ran.status()).isEqualTo(3);
    assertThat(ran.words()).contains("incomplete: pod never-exit-7/p: -:5 shows the phase Unknown");
  }

  @Test
  void aSearchThatHitsItsLimitIsIncomplete() {
    Conforming result = Conforming.of(Recording.current("init-ok").pods(), "--max-states", "20");

    assertThat(result.verdicts()).containsExactly("incomplete");
    assertThat(result.status()).isEqualTo(3);
  }

  @Test
  void anUnknownProfileIsBadUsage() {
    Ran ran = Conforming.run(Recording.current("init-ok").pods(), "--kubelet", "1.17");

    assertThat(ran.status()).isEqualTo(2);
    assertThat(ran.err()).contains("1.34 or shipped");
  }

  private static int steps(Recording recording, String pattern) throws IOException {
    JsonNode scenario =
        Json.MAPPER.readTree(
            Path.of("../../stress/lab/scenarios", recording.scenario() + ".json").toFile());
    return (int)
        scenario.get("steps").valueStream().filter(step -> step.asText().matches(pattern)).count();
  }
}

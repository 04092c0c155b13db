package dev.podrace.cli.audit;

import static dev.podrace.cli.audit.Watches.incident;
import static dev.podrace.cli.audit.Watches.set;
import static dev.podrace.cli.audit.Watches.verdicts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.audit.rule.Audit;
import dev.podrace.audit.rule.Finding;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Model-written watches of reported bugs, and the legal watches that lie nearest to them. */
class AuditIncidentsTest {
  private static final String LATE = "'2026-03-04T15:00:00Z'";

  @ParameterizedTest
  @CsvSource({
    "ended-pod-runs-again, violation ended-pod-is-terminal pods:3",
    "ephemeral-reruns, violation never-means-once pods:5",
    "never-reruns-via-pending, violation never-means-once pods:4",
    "not-restarted, violation dead-container-restarts pods:4",
    "pending-while-running, violation phase-matches-containers pods:3",
    "ready-while-probe-fails, unproven failed-probe-has-effect pods:9",
    "ready-without-ip, violation ready-pod-has-an-address pods:3",
    "stuck-terminating, unproven pod-ends-in-time pods:4"
  })
  void eachIsFound(String name, String verdict) {
    assertThat(verdicts(incident(name))).containsExactly(verdict);
  }

  @ParameterizedTest
  @ValueSource(strings = {"kubelet-disruption", "resize", "storage-eviction"})
  void aDisruptionIsNoFinding(String name) {
    assertThat(verdicts(incident(name))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "not-restarted | 4 | status/containerStatuses/db/state | {'waiting': {'reason': 'CrashLoopBackOff'}}",
        "not-restarted | 4 | status/conditions/PodReadyToStartContainers/lastTransitionTime | "
            + LATE,
        "not-restarted | 4 | status/initContainerStatuses/backup/state/running/startedAt | '2026-03-04T10:20:00Z'",
        "ready-without-ip | 3 | spec/hostNetwork | true",
        "stuck-terminating | 5 | spec/nodeName | 'another'",
        "stuck-terminating | 4 | metadata/deletionGracePeriodSeconds | 0",
        "stuck-terminating | 4 | metadata/deletionGracePeriodSeconds | 86400",
        "ready-while-probe-fails | 9 | count | 9",
        "ready-while-probe-fails | 9 | message | 'Readiness probe errored: no such container'"
      })
  void oneChangeMakesItLegal(String name, int line, String field, String value) {
    List<ObjectNode> watch = incident(name);
    set(watch, line, field, value);
    assertThat(verdicts(watch)).isEmpty();
  }

  @Test
  void aNodeThatWasSilentExplainsAnyDelay() {
    List<ObjectNode> watch = incident("stuck-terminating");
    ObjectNode gone = watch.get(3).deepCopy().put("type", "DELETED");
    assertThat(verdicts(watch.subList(0, 4))).isEmpty();
    watch.add(gone);
    set(watch, 6, "metadata/resourceVersion", "'999999'");
    assertThat(verdicts(watch)).as("it starts one pod before it reports on the other").isEmpty();
  }

  @Test
  void aWatchThatBeganAgainMayHaveMissedThePodsEnd() {
    List<ObjectNode> watch = incident("stuck-terminating");
    watch.add(watch.get(4).deepCopy());
    assertThat(verdicts(watch)).isEmpty();
  }

  @Test
  void aSecondWitnessIsReportedBeforeTheInputEnds() {
    List<ObjectNode> watch = incident("stuck-terminating");
    watch.add(watch.get(4).deepCopy());
    set(watch, 6, "metadata/uid", "'third'");
    set(watch, 6, "status/podIP", "'10.244.3.19'");
    Watches.delay(watch, 6, 6, 600);
    List<Finding> findings = new ArrayList<>();
    Watches.read("pods", watch).forEach(new Audit(Audit.MEMORY, findings::add)::observe);
    assertThat(findings)
        .singleElement()
        .extracting(Finding::message)
        .asString()
        .contains("for 4 h 0 min");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "4 | spec/restartPolicy | 'Never' | phase-matches-containers",
        "4 | spec/restartPolicy | 'Always' | dead-container-restarts",
        "3 | spec/activeDeadlineSeconds | 60 | pod-ends-in-time",
        "3 | status/phase | 'Pending' | phase-matches-containers",
        "3 | status/podIP | '' | ready-pod-has-an-address"
      })
  void aSingleListShowsAStall(int line, String field, String value, String rule) {
    List<ObjectNode> all = incident("stuck-terminating");
    List<ObjectNode> list = List.of(all.get(line - 1), all.get(4));
    set(list, 1, "metadata/deletionTimestamp", "null");
    set(list, 1, field, value);
    assertThat(verdicts(list)).containsExactly("unproven " + rule + " pods:1");
  }

  @Test
  void aContainerWithNoProbeTurnsReady() {
    List<ObjectNode> watch = incident("ready-without-ip").subList(1, 3);
    set(watch, 1, 2, "status/podIP", "'10.0.0.1'");
    set(watch, 1, 2, "status/containerStatuses/resizer/ready", "false");
    set(watch, 1, 2, "status/conditions/Ready/status", "'False'");
    set(watch, 1, 2, "status/conditions/ContainersReady/status", "'False'");
    assertThat(verdicts(watch)).containsExactly("violation readiness-returns pods:2");
  }

  @Test
  void readinessThatOutlastsTheFailuresIsProven() {
    List<ObjectNode> all = incident("ready-while-probe-fails");
    List<ObjectNode> watch = List.of(all.get(2), all.get(8), all.get(2).deepCopy());
    set(watch, 3, "status/conditions/PodScheduled/lastTransitionTime", LATE);
    assertThat(verdicts(watch)).containsExactly("violation failed-probe-has-effect pods:2");
  }
}

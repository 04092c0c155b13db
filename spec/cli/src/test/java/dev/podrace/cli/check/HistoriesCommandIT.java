package dev.podrace.cli.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.podrace.cli.Ran;
import dev.podrace.cli.audit.Watches;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HistoriesCommandIT {
  private static final String JOB =
      "{apiVersion: v1, kind: Pod, metadata: {name: job}, spec: {restartPolicy: Never, containers: [{name: main, image: 'a:1'}]}}";

  @Test
  void theJsonHasStatusesAsTheApiSpellsThemAndNoWayOutOfAnEnd() throws IOException {
    Ran ran = run(JOB, "--json", "--budget", "1");
    JsonNode json = ran.json();

    assertThat(ran.status()).isZero();
    assertThat(json.get("complete").asBoolean()).isTrue();
    assertThat(json.get("nodes").findValuesAsText("phase"))
        .containsOnly("Pending", "Running", "Succeeded", "Failed");
    assertThat(json.get("edges"))
        .hasSizeGreaterThan(json.get("steps").size())
        .containsAll(json.get("steps"));
    for (JsonNode edge : json.get("edges")) {
      JsonNode from = json.get("nodes").get(edge.get(0).asInt());
      String phase = from.at("/status/phase").asText();
      assertThat(from.get("gone").asBoolean()).isFalse();
      assertThat(phase)
          .isIn(
              "Pending",
              "Running",
              json.get("nodes").get(edge.get(1).asInt()).at("/status/phase").asText());
    }
  }

  @Test
  void withNoDisturbanceAJobStartsAndEnds() {
    assertThat(run(JOB, "--budget", "0", "-o", "text").words())
        .contains(
            "0 Pending -> 1",
            "main waiting (ContainerCreating)",
            "main running, ready",
            "Succeeded")
        .doesNotContain("Failed");
  }

  @Test
  void theSummaryNamesWhatCanHappenToThisPodAndNoMore() {
    Ran ran = run(JOB, "--budget", "1");

    assertThat(ran.out().lines()).hasSizeLessThan(25);
    assertThat(ran.words())
        .contains(
            "Failed (Evicted)",
            "Failed (OutOfpods)",
            "137 (OOMKilled)",
            "0 (OOMKilled)",
            "128 (StartError)",
            "255 (Unknown)",
            "PreemptionByScheduler",
            "DeletionByPodGC",
            "Unschedulable")
        .doesNotContain(
            "CreateContainerConfigError", "InvalidImageName", "SchedulingGated", "OutOfmemory");
  }

  @Test
  void aManifestBringsTheTroubleThatItIsOpenTo() {
    String exposed =
        """
        apiVersion: v1
        kind: Pod
        metadata: {name: job}
        spec:
          schedulingGates: [{name: example.org/queue}]
          containers:
          - {name: a, image: a, resources: {requests: {memory: 1Gi}}, envFrom: [{secretRef: {name: s}}]}
          - {name: b, image: Not An Image}
        """
            .replace("Not An Image", "UPPER");

    assertThat(run(exposed, "--budget", "1", "--order", "fixed").words())
        .contains(
            "CreateContainerConfigError", "InvalidImageName", "SchedulingGated", "OutOfmemory");
  }

  @Test
  void reachTellsTheShortestHistoryOrThatThereIsNone() {
    Ran found = run(JOB, "--budget", "1", "--reach", "Succeeded, OOMKilled");

    assertThat(found.status()).isZero();
    assertThat(found.words())
        .contains("The watcher sees: 1 Pending", "exited 0 (OOMKilled)", "In the cluster:");
    assertThat(run(JOB, "--budget", "0", "--reach", "Failed").status()).isOne();
    assertThat(run(JOB, "--json", "--reach", "Failed").status()).isEqualTo(2);
  }

  @Test
  void withNoBudgetItDeepensToTheLargestSearchThatFinishes() throws IOException {
    Ran ran = run(JOB, "--json", "--max-states", "10000");

    assertThat(ran.status()).isZero();
    assertThat(ran.json().get("budget").asInt()).isOne();
    assertThat(ran.json().get("bounds").toString()).contains("to go further, give --budget 2");
  }

  @Test
  void aUsersTextStaysTextInMermaid() {
    String gated = JOB.replace("spec: {", "spec: {readinessGates: [{conditionType: 'a\"]<b>'}], ");

    assertThat(run(gated, "-o", "mermaid", "--budget", "1").out())
        .startsWith("flowchart TD")
        .contains("s0 --> s1", "a#34;#93;#60;b#62;", "bounds[\"Bounds", "up to 1 of")
        .doesNotContain("<b>");
  }

  @Test
  void aSearchThatHitsItsLimitSaysSo() throws IOException {
    Ran ran = run(JOB, "--json", "--budget", "2", "--max-states", "50");

    assertThat(ran.status()).isEqualTo(3);
    assertThat(ran.json().get("complete").asBoolean()).isFalse();
  }

  @Test
  void badUsageIsRefused() {
    assertThat(run(JOB + "\n---\n" + JOB).err()).contains("standard input:3: is a second pod");
    assertThat(run(JOB, "-o", "dot").status()).isEqualTo(2);
  }

  static Ran run(String manifest, String... options) {
    return Ran.run(
        Library.shipped(),
        Map.of(),
        false,
        manifest,
        Watches.join(List.of("histories", "-f", "-"), List.of(options)).toArray(String[]::new));
  }
}

package dev.podrace.junit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.readiness.Readiness;
import io.fabric8.kubernetes.client.utils.Serialization;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordedWatchTest {
  private static final Path IP_LOST = recording("1.29.4/liveness-kill");
  private static final Path TWO_PODS = recording("1.34.3/restart-ready-pod");

  @TempDir Path folder;

  private static Path recording(String name) {
    return Path.of("../../recordings", name, "pods.json.gz");
  }

  private static void endsWithAnAddress(PodHistories histories) {
    histories
        .watch(
            pod ->
                !"Succeeded".equals(pod.getStatus().getPhase())
                    || pod.getStatus().getPodIP() != null)
        .always("a finished pod has an IP", (has, truth) -> has);
  }

  private static void staysReady(PodHistories histories) {
    histories
        .watch(
            0,
            (Integer seen, Pod pod) ->
                pod.isMarkedForDeletion()
                    ? seen
                    : Readiness.isPodReady(pod) ? seen | 1 : seen == 0 ? 0 : 2)
        .always("it stays ready", (seen, truth) -> seen < 2);
  }

  private static List<JsonNode> events() throws IOException {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(IP_LOST))) {
      return new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(in).readAll();
    }
  }

  @Test
  void anIncidentBecomesATest() {
    assertThatThrownBy(() -> endsWithAnAddress(PodHistories.replay(IP_LOST)))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(
            "a finished pod has an IP", "6. It is Succeeded", "liveness-kill/pods.json.gz");
    endsWithAnAddress(PodHistories.replay(recording("1.31.4/liveness-kill")));
  }

  @Test
  void theTruthIsWhatTheStatusesShowAndTheLastHasJustCome() {
    PodHistories.replay(recording("1.34.3/never-exit-7"))
        .watch(
            pod ->
                Duration.between(
                            Instant.parse(pod.getMetadata().getCreationTimestamp()), Instant.now())
                        .abs()
                        .toMinutes()
                    < 10)
        .atRest(
            "it has failed",
            (fresh, truth) ->
                fresh
                    && truth.isGone()
                    && truth.hasRun("main")
                    && truth.exitCode("main").orElse(0) == 7);
    PodHistories.replay(recording("1.34.3/image-missing"))
        .watch(Pod::getKind)
        .always(
            "it never runs",
            (kind, truth) -> !truth.hasRun("main") && truth.exitCode("main").isEmpty());
  }

  @Test
  void eachPodIsAHistoryOfItsOwn() {
    staysReady(PodHistories.replay(TWO_PODS, "plain"));
    assertThatThrownBy(() -> staysReady(PodHistories.replay(TWO_PODS)))
        .hasMessageContaining("restart-ready-pod/probed");
    assertThatThrownBy(() -> PodHistories.replay(TWO_PODS, "web"))
        .hasMessageContaining(
            "has no pod 'web', only restart-ready-pod/plain, restart-ready-pod/probed");
  }

  @Test
  void itMayBePrettyOrYamlOrAListAndLackItsTypes() throws IOException {
    List<JsonNode> pods = events().stream().map(each -> each.get("object")).toList();
    for (String text :
        List.of(
            pods.stream().map(JsonNode::toPrettyString).collect(Collectors.joining("\n")),
            pods.stream()
                .map(
                    each ->
                        Serialization.asYaml(Serialization.unmarshal(each.toString(), Pod.class)))
                .collect(Collectors.joining()),
            "{\"kind\": \"List\", \"items\": " + pods + "}")) {
      PodHistories histories =
          PodHistories.replay(Files.writeString(folder.resolve("watch"), text));
      assertThatThrownBy(() -> endsWithAnAddress(histories))
          .hasMessageContaining("6. It is Succeeded");
    }
  }

  @Test
  void aWatchThatIsCutOffSaysWhere() throws IOException {
    Path file = Files.writeString(folder.resolve("cut.json"), events().get(0) + "\n{\"type\": ");
    assertThatThrownBy(() -> PodHistories.replay(file))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("cut.json:2", "cut off");
  }
}

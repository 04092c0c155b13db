package dev.podrace.cli.audit;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.podrace.cli.Ran;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The verdict on every recording. The verdicts are model-labelled, from the kubelets' timelines.
 */
class AuditRecordingsTest {
  private static final String FLIP = "known unready-has-a-cause ";

  /** A recording of 1.34.3 that is not named here has no finding. */
  private static final Map<String, List<String>> FINDINGS =
      Map.ofEntries(
          // Failed with no conditions, and the container's status stays `running` to the end.
          entry("1.17.2/active-deadline", List.of("violation terminal-means-stopped pods:4")),
          entry(
              "1.17.2/delete-during-failing-cni-add",
              List.of("violation no-sandbox-warning-after-delete events:1")),
          entry(
              "1.17.2/force-delete-during-failing-cni-add",
              List.of("violation no-sandbox-warning-after-delete events:1")),
          // The restart's flip lasts 2 s. The real failure lasts 8 s, and neither has an event.
          entry(
              "1.17.2/restart-then-probe-fails",
              List.of(FLIP + "pods:5", "violation failed-probe-is-reported pods:7")),
          // A real bug that no watch shows: the mirror pod goes 5 s before its container stops. But
          // 1.34.3 too deletes a mirror pod that still shows as running, after the container stops.
          entry("1.17.2/static-create-remove", List.of()),
          entry(
              "1.22.4/active-deadline",
              List.of(
                  "violation terminal-is-not-ready pods:4",
                  "violation terminal-means-stopped pods:4")),
          // No warning follows the deletion, and no rule asks for a terminal phase before removal.
          entry("1.22.4/delete-during-failing-cni-add", List.of()),
          // The pod goes while Running, but only after its container has stopped.
          entry("1.22.4/delete-graceful", List.of()),
          // The real failure has its events. The restart's flip is the one that 1.34 still has.
          entry("1.22.4/restart-then-probe-fails", List.of(FLIP + "pods:5")),
          // Succeeded, Ready=False and the exit arrive in one update.
          entry("1.22.4/static-exit-0", List.of()),
          // Failed is held back until the container has stopped, and comes with Ready=False.
          entry("1.23.6/active-deadline", List.of()),
          entry("1.34.3/delete-grace-shortened", List.of("known shortest-grace-counts pods:7")),
          entry(
              "1.34.3/static-changed-while-kubelet-down",
              List.of("known status-is-the-pods-own pods:8")),
          entry(
              "1.34.3/static-init-fails-beside-sidecar",
              List.of("known terminal-means-stopped pods:5")),
          entry("1.34.3/restart-finished-pod", List.of("known history-is-kept pods:6")),
          entry("1.34.3/restart-ready-pod", List.of(FLIP + "pods:8")),
          entry(
              "1.34.3/restart-startup-probe",
              List.of("known ready-matches-containers pods:8", FLIP + "pods:8")),
          entry("1.34.3/restart-then-probe-fails", List.of(FLIP + "pods:5")));

  static List<Recording> recordings() {
    return Recording.all().stream()
        .filter(each -> each.version().matches("1\\.(17|22|23|34)\\..*"))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "removed-under-never, :5: known: never-means-once, explain vanished-container-runs-again",
    "debug-then-removed, :11: known: never-means-once, issues/124176",
    "sandbox-after-sidecar-restart, :10: known: history-is-kept, explain init-restart-count-falls"
  })
  void whatTheSearchFoundAndTheLabShowedIsNamed(String scenario, String finding, String name) {
    assertThat(Ran.audit(new Recording("further", scenario).podsFile().toString()).words())
        .contains(finding, name, "no violation");
  }

  @Test
  void anAddressThatVanishesAndReturnsIsNamedWithItsFix() throws IOException {
    String file = new Recording("1.29.4", "liveness-kill").podsFile().toString();
    Ran unnamed = Ran.audit(file);
    assertThat(unnamed.status()).isZero();
    assertThat(unnamed.words())
        .contains(
            ":7: known: address-outlives-pod",
            "explain terminal-pod-ip-lost",
            "issues/125370",
            "fixed: in 1.31; known in 1.29, 1.30");
    assertThat(Ran.audit("--kubelet", "v1.30.2-eks-1", file).status()).isZero();
    Ran later = Ran.audit("--kubelet", "1.31", "--json", file);
    assertThat(later.status()).isEqualTo(1);
    assertThat(later.json().at("/findings/0/fixedIn").asText()).isEqualTo("1.31");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.29.4", "1.31.4", "1.33.4", "1.34.3"})
  void aMirrorPodThatFailsBesideItsSidecarIsNamed(String version) {
    Ran ran =
        Ran.audit(new Recording(version, "static-init-fails-beside-sidecar").podsFile().toString());
    assertThat(ran.words())
        .contains(
            "explain mirror-terminal-before-stop", "upstream: not reported", "fixed: not yet");
  }

  @ParameterizedTest
  @MethodSource("recordings")
  void eachRecordingHasItsVerdict(Recording recording) throws IOException {
    List<String> expected = FINDINGS.getOrDefault(recording.toString(), List.of());

    Ran ran =
        Ran.audit("--json", recording.podsFile().toString(), recording.eventsFile().toString());

    assertThat(ran.json().get("findings"))
        .map(AuditRecordingsTest::verdict)
        .containsExactlyElementsOf(expected);
    assertThat(ran.status())
        .isEqualTo(expected.stream().anyMatch(each -> each.startsWith("violation")) ? 1 : 0);
    assertThat(ran.json().get("updates").asInt()).isEqualTo(recording.pods().size());
  }

  private static String verdict(JsonNode finding) {
    return "%s %s %s:%s"
        .formatted(
            finding.get("severity").asText(),
            finding.get("rule").asText(),
            Path.of(finding.get("file").asText()).getFileName().toString().replace(".json.gz", ""),
            finding.get("line"));
  }

  @Test
  void allAreThereAndEachOldOneIsPinned() {
    List<String> names = recordings().stream().map(Recording::toString).toList();

    assertThat(names).hasSize(70).containsAll(FINDINGS.keySet());
    assertThat(names)
        .filteredOn(name -> !FINDINGS.containsKey(name))
        .allMatch(name -> name.startsWith("1.34.3/"));
  }

  @Test
  void allInOneAuditGiveTheSameFindingsAsEachAlone() throws IOException {
    Stream<String> files =
        recordings().stream()
            .flatMap(each -> Stream.of(each.eventsFile(), each.podsFile()))
            .map(Path::toString);

    Ran ran = Ran.audit(Stream.concat(Stream.of("--json"), files).toArray(String[]::new));

    assertThat(ran.json().get("findings"))
        .map(AuditRecordingsTest::verdict)
        .containsExactlyInAnyOrderElementsOf(
            FINDINGS.values().stream().flatMap(List::stream).toList());
  }
}

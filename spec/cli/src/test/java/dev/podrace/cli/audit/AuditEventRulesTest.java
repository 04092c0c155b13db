package dev.podrace.cli.audit;

import static dev.podrace.cli.audit.Watches.set;
import static dev.podrace.cli.audit.Watches.verdicts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules that need events. Every verdict is taken with the events first, and with them last. */
class AuditEventRulesTest {
  private static final Recording SILENT_PROBE = new Recording("1.17.2", "restart-then-probe-fails");
  private static final Recording LATE_WARNING =
      new Recording("1.17.2", "delete-during-failing-cni-add");

  private static List<ObjectNode> without(String reason, List<ObjectNode> events) {
    return events.stream()
        .filter(each -> !each.at("/object/reason").asText().equals(reason))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "restart-then-probe-fails, pods:7",
    "liveness-kill, events:4",
    "restart-startup-probe, events:7"
  })
  void aProbeFailureWhoseEventsAreTakenAwayIsUnproven(String scenario, String place) {
    Recording recording = Recording.current(scenario);

    assertThat(verdicts(recording.pods(), without("Unhealthy", recording.events())))
        .contains("unproven failed-probe-is-reported " + place);
  }

  @Test
  void theSameSpellIsARestartsFlipUnderASlowerProbe() {
    List<ObjectNode> pods = SILENT_PROBE.pods();
    set(pods, 1, pods.size(), "spec/containers/main/readinessProbe/periodSeconds", "10");

    assertThat(verdicts(pods, SILENT_PROBE.events()))
        .containsExactly("known unready-has-a-cause pods:5");
  }

  @Test
  void aRestartKeepsAContainerUnreadyForTheRestOfItsInitialDelay() {
    List<ObjectNode> pods = SILENT_PROBE.pods();
    set(pods, 1, pods.size(), "spec/containers/main/readinessProbe/initialDelaySeconds", "60");

    assertThat(verdicts(pods, SILENT_PROBE.events()))
        .isNotEmpty()
        .allMatch(each -> each.startsWith("known"));
  }

  @Test
  void aLongSpellThatEndsInRecoveryIsFound() {
    List<ObjectNode> pods = SILENT_PROBE.pods().subList(0, 6);
    Watches.delay(pods, 6, 6, 20);

    assertThat(verdicts(pods, SILENT_PROBE.events()))
        .containsExactly("unproven failed-probe-is-reported pods:5");
  }

  @Test
  void silenceMeansNothingUnlessTheEventsCoverItsTime() {
    List<ObjectNode> events = SILENT_PROBE.events();

    assertThat(verdicts(SILENT_PROBE.pods())).isEmpty();
    assertThat(verdicts(SILENT_PROBE.pods(), events.subList(0, 3))).isEmpty();
    assertThat(verdicts(SILENT_PROBE.pods(), events.subList(3, 4))).isEmpty();
    set(events, 1, 4, "involvedObject/namespace", "'another'");
    assertThat(verdicts(SILENT_PROBE.pods(), events)).isEmpty();
  }

  @Test
  void silenceMeansNothingWhenTheKubeletMayBeDroppingEvents() {
    List<ObjectNode> events = SILENT_PROBE.events();
    set(events, 1, "count", "25");

    assertThat(verdicts(SILENT_PROBE.pods(), events)).isEmpty();
  }

  @Test
  void anEventAboutAnotherContainerExplainsNothing() {
    Recording recording = Recording.current("restart-then-probe-fails");
    List<ObjectNode> events = recording.events();
    set(events, 1, events.size(), "involvedObject/fieldPath", "'spec.containers{other}'");

    assertThat(verdicts(recording.pods(), events))
        .contains("unproven failed-probe-is-reported pods:7");
  }

  @Test
  void theLastVersionOfAnAggregatedEventStandsForAll() {
    Recording recording = Recording.current("restart-then-probe-fails");
    Map<JsonNode, ObjectNode> listed = new LinkedHashMap<>();
    recording.events().forEach(each -> listed.put(each.at("/object/metadata/name"), each));

    assertThat(verdicts(recording.pods(), List.copyOf(listed.values())))
        .containsExactly("known unready-has-a-cause pods:5");
  }

  @Test
  void aStaticPodsEventsCarryItsHash() {
    Recording recording = Recording.current("restart-then-probe-fails");
    List<ObjectNode> pods = recording.pods();
    String annotations =
        "{'kubernetes.io/config.mirror': %s}".formatted(pods.get(0).at("/object/metadata/uid"));
    set(pods, 1, pods.size(), "metadata/annotations", annotations);
    set(pods, 1, pods.size(), "metadata/uid", "'mirror'");

    assertThat(verdicts(pods, recording.events()))
        .containsExactly("known unready-has-a-cause pods:5");
  }

  @Test
  void aSandboxWarningRightAfterTheDeletionIsLegal() {
    List<ObjectNode> events = LATE_WARNING.events();
    Watches.delay(events, 1, 1, -3);

    assertThat(verdicts(LATE_WARNING.pods(), events)).isEmpty();
  }

  @Test
  void aSandboxWarningOfANamesakeIsLegal() {
    List<ObjectNode> events = LATE_WARNING.events();
    set(events, 1, "involvedObject/uid", "'successor'");

    assertThat(verdicts(LATE_WARNING.pods(), events)).isEmpty();
  }

  @Test
  void aSandboxWarningAfterAMirrorPodsDeletionIsLegal() {
    List<ObjectNode> pods = LATE_WARNING.pods();
    set(pods, 1, pods.size(), "metadata/annotations", "{'kubernetes.io/config.mirror': ''}");

    assertThat(verdicts(pods, LATE_WARNING.events())).isEmpty();
  }

  @Test
  void aLateSandboxWarningIsPlantedInACurrentRecording() {
    Recording recording = Recording.current("cni-add-fails-then-ok");
    List<ObjectNode> events = recording.events();
    Watches.delay(events, 2, 2, 25);

    assertThat(verdicts(recording.pods(), events))
        .containsExactly("violation no-sandbox-warning-after-delete events:2");
  }
}

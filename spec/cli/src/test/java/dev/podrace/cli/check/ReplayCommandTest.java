package dev.podrace.cli.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.cli.Ran;
import dev.podrace.cli.Toys;
import dev.podrace.cli.io.Json;
import dev.podrace.cli.io.StoredFormat;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.spec.world.Scenario;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplayCommandTest {
  @TempDir Path cache;

  private String saved(String race) {
    return Ran.run(Toys.LIBRARY, cache, "explain", race).replayed();
  }

  private Ran replayText(String text) throws IOException {
    return Ran.run(
        Toys.LIBRARY, cache, "replay", Files.writeString(cache.resolve("x.json"), text).toString());
  }

  private Ran replayOn(Scenario buggy) {
    return Ran.run(
        Toys.library(Toys.sale("double-sale", buggy, buggy)),
        cache,
        "replay",
        saved("double-sale"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"double-sale", "lost-letter"})
  void confirmsSafetyAndLivenessViolations(String race) throws IOException {
    Ran ran = Ran.run(Toys.LIBRARY, cache, "replay", saved(race), "--json");
    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.json().get("outcome").asText()).isEqualTo("violated");
  }

  @Test
  void aRunThatNoLongerBreaksTheRuleExitsWithZero() throws IOException {
    ObjectNode document = (ObjectNode) Json.MAPPER.readTree(new File(saved("double-sale")));
    ((ArrayNode) document.get("steps")).remove(document.get("steps").size() - 1);
    Ran ran = replayText(document.put("checksum", StoredFormat.checksum(document)).toString());
    assertThat(ran.status()).isZero();
    assertThat(ran.out()).contains("no longer breaks one-sale");
  }

  @Test
  void aSavedStepOfATimerThatWasNotDueIsShownAndChangesNothing() throws IOException {
    ObjectNode document = (ObjectNode) Json.MAPPER.readTree(new File(saved("lost-letter")));
    ObjectNode idle = ((ArrayNode) document.get("steps")).insertObject(0);
    idle.put("actor", "timer late")
        .put("lane", "timers")
        .putObject("call")
        .put("target", "clock")
        .put("method", "fire")
        .put("reply", "false")
        .putArray("arguments")
        .add("late");
    document.put("loopStart", document.get("loopStart").asInt() + 1);

    Ran ran = replayText(document.put("checksum", StoredFormat.checksum(document)).toString());

    assertThat(ran.status()).as(ran.err()).isEqualTo(1);
    assertThat(ran.out()).contains("clock.fire");
  }

  @Test
  void aChangedCallDivergesAndShowsTheStepsAsSaved() {
    Ran ran = replayOn(Toys.seat(true));
    assertThat(ran.status()).isEqualTo(3);
    assertThat(ran.words())
        .contains(
            "as it was saved (8 steps)",
            "looks at the seat",
            "diverges at step",
            "now calls seat.compareAndSet, not seat.get");
  }

  @Test
  void aMissingActorOrRaceOrABrokenModelDiverges() {
    List<Ran> runs =
        List.of(
            replayOn(Toys.letter(true)),
            replayOn(
                effort -> {
                  throw new IllegalStateException("gone");
                }),
            Ran.run(Toys.library(), cache, "replay", saved("double-sale")));
    for (Ran ran : runs) {
      assertThat(ran.status()).isEqualTo(3);
      assertThat(ran.words()).contains("(8 steps)", "diverges at step 1");
    }
  }

  @Test
  void aReformattedFileStillReplays() throws IOException {
    String text = Files.readString(Path.of(saved("double-sale")));
    assertThat(replayText("\uFEFF" + text.replace("\n", "\r\n\t")).status()).isEqualTo(1);
  }

  @Test
  void refusesADamagedEditedOrNewerFile() throws IOException {
    String text = Files.readString(Path.of(saved("double-sale")));
    ObjectNode hollow = ((ObjectNode) Json.MAPPER.readTree(text)).without("steps");
    Map<String, String> messages =
        Map.of(
            text.substring(0, text.length() / 2),
            "invalid JSON",
            text.replace("\"ann\"", "\"eve\""),
            "has been edited",
            text.replace("\"version\": 1", "\"version\": 2"),
            "use a newer podrace",
            hollow.put("checksum", StoredFormat.checksum(hollow)).toString(),
            "a field is missing",
            "",
            "is not a saved counterexample",
            "[]",
            "is not a saved counterexample");
    for (Map.Entry<String, String> each : messages.entrySet()) {
      Ran ran = replayText(each.getKey());
      assertThat(ran.status()).isEqualTo(2);
      assertThat(ran.err()).contains("x.json", each.getValue());
    }
  }

  @Test
  void aPodSurvivesSaving() throws IOException {
    Container probed =
        Container.of("a", "i")
            .withRequests(new Resources(1, 2))
            .withProbe(
                ProbeType.LIVENESS, new Probe(Duration.ofSeconds(3), Duration.ofSeconds(4), 1, 5));
    PodSpec spec =
        PodSpec.of(probed)
            .withInitContainers(Container.of("b", "j").asSidecar())
            .withRestartPolicy(RestartPolicy.ON_FAILURE)
            .withVolumes("v")
            .onHostNetwork();
    PodManifest pod = PodManifest.of("p", spec).withLabel("k", "v");
    assertThat(
            Json.MAPPER
                .readValue(Json.text(Json.tree(SavedPod.of(pod))), SavedPod.class)
                .manifest())
        .isEqualTo(pod);
  }
}

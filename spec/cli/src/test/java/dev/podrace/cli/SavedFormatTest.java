package dev.podrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.podrace.cli.check.Library;
import dev.podrace.cli.io.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as earlier releases saved them. Never regenerate them: add one for a new version. */
class SavedFormatTest {
  @ParameterizedTest
  @ValueSource(strings = {"version-1-race.json", "version-1-pod.json"})
  void showsEveryStepWhetherItReplaysOrDiverges(String name) throws IOException {
    String text;
    try (InputStream in = getClass().getResourceAsStream(name)) {
      text = new String(in.readAllBytes(), UTF_8);
    }
    JsonNode saved = Json.MAPPER.readTree(text).get("steps");

    Ran json = Ran.run(Library.shipped(), Map.of(), false, text, "replay", "-", "--json");
    assertThat(json.status()).isIn(0, 1, 3);
    assertThat(json.json().get("steps").findValuesAsText("actor"))
        .isEqualTo(saved.findValuesAsText("actor"));

    Ran table = Ran.run(Library.shipped(), Map.of("COLUMNS", "2000"), false, text, "replay", "-");
    List<String> rows = table.out().lines().filter(line -> line.matches(" +\\d+ \\|.*")).toList();
    assertThat(rows).hasSize(saved.size());
    for (int i = 0; i < rows.size(); i++) {
      JsonNode step = json.json().get("steps").get(i);
      assertThat(rows.get(i))
          .contains(step.get("narration").asText(step.at("/call/method").asText()));
    }
  }
}

package dev.podrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.podrace.cli.check.Library;
import dev.podrace.cli.io.Json;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Files that the release's own jar wrote: what {@code explain --save} gave for every race, and a
 * report's folder. Never regenerate them.
 */
class ReleasesFilesIT {
  private static final Path FILES = Path.of("src/test/resources/dev/podrace/cli/release-25ed0e6");
  private static final Path COUNTEREXAMPLES = FILES.resolve("counterexamples.zip");

  @TempDir Path folder;

  static List<String> races() throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(COUNTEREXAMPLES);
        Stream<Path> files = Files.list(zip.getPath("/"))) {
      return files
          .map(file -> file.getFileName().toString().replace(".json", ""))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("races")
  void aCounterexampleShowsEveryStepAndStillBreaksItsRule(String race) throws IOException {
    Path file = folder.resolve("saved.json");
    try (FileSystem zip = FileSystems.newFileSystem(COUNTEREXAMPLES)) {
      Files.copy(zip.getPath(race + ".json"), file);
    }
    JsonNode saved = Json.MAPPER.readTree(file.toFile());

    Ran ran = Ran.run(Library.shipped(), folder, "replay", file.toString(), "--json");

    JsonNode shown = ran.json();
    assertThat(shown.get("rule")).as(ran.err()).isEqualTo(saved.get("rule"));
    assertThat(shown.get("steps")).hasSameSizeAs(saved.get("steps"));
    assertThat(shown.get("steps").findValuesAsText("actor"))
        .isEqualTo(saved.get("steps").findValuesAsText("actor"));
    assertThat(shown.get("outcome").asText())
        .as(shown.path("reason").asText())
        .isEqualTo("violated");
  }

  @Test
  void aReportShowsEveryResultStepAndFailure() throws IOException {
    Path check =
        Files.copy(FILES.resolve("check-1-of-1.json"), folder.resolve("check-1-of-1.json"));
    Path stress =
        Files.copy(FILES.resolve("stress-1-of-1.json"), folder.resolve("stress-1-of-1.json"));

    Ran ran = Ran.run(Library.shipped(), folder, "report", folder.toString());

    assertThat(ran.status()).as("a stress test had failed. %s", ran.err()).isEqualTo(1);
    JsonNode checks = Json.MAPPER.readTree(check.toFile());
    assertThat(Jsoup.parse(folder.resolve("index.html")).text())
        .contains(checks.findValuesAsText("title"))
        .contains(checks.findValuesAsText("story"))
        .contains(checks.findValuesAsText("rule"))
        .contains(checks.findValuesAsText("text"))
        .contains(Json.MAPPER.readTree(stress.toFile()).findValuesAsText("test"));
  }
}

package dev.podrace.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The file is as an earlier release saved it. Never regenerate it: add one for a new version. */
class SavedHistoryTest {
  private static final Path VERSION_1 = Path.of("src/test/resources/history-version-1.json");

  @TempDir Path folder;

  @Test
  void version1OpensWhole() {
    Watcher<String> phases =
        PodHistories.replay(VERSION_1).watch("", (seen, pod) -> seen + Pods.phase(pod) + " ");

    assertThatThrownBy(() -> phases.atRest("never", (seen, truth) -> !truth.isGone()))
        .hasMessageContainingAll(
            "says Pending Failed , while in truth main has not run",
            "  2. Failed, gone",
            "deletes pod job");
  }

  @Test
  void soDoesOneThatEndsAtRest() {
    Path file = VERSION_1.resolveSibling("history-release-25ed0e6.json");
    Watcher<String> phase = PodHistories.replay(file).watch(Pods::phase);

    assertThatThrownBy(() -> phase.atRest("never", (seen, truth) -> !truth.hasRun("main")))
        .hasMessageContainingAll(
            "says Failed, while in truth main has exited with 1, proxy has exited with 0",
            "  1. Failed, Initialized, not Ready (PodFailed), 10.88.0.2; proxy exited 0; main exited 1",
            " 10. worker job-1: writes the status to the API: Failed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE"})
  void soDoesACopyThatAnEditorHasSaved(String encoding) throws IOException {
    String text =
        "\uFEFF" + Files.readString(VERSION_1).replace("\n", "\r\n").replace(",\"", ",\r\n  \"");
    Path copy = Files.write(folder.resolve("copy.json"), text.getBytes(Charset.forName(encoding)));

    assertThat(HistoryFile.isSaved(copy)).isTrue();
    assertThat(HistoryFile.read(copy, Optional.empty()).seen())
        .map(Truth::pod)
        .isEqualTo(
            HistoryFile.read(VERSION_1, Optional.empty()).seen().stream().map(Truth::pod).toList());
  }

  @ParameterizedTest
  @CsvSource({
    "'\"version\":1', '\"version\":2', use a newer podrace",
    "'\\n.*\\n$', '', of its 3 events",
    "'.{9}\\n$', '', invalid JSON",
    "hasRun, hasRan, event 1: is damaged",
    "podrace-history, other, is not a history"
  })
  void aDamagedFileIsNamedWithItsCause(String pattern, String replacement, String message)
      throws IOException {
    Path copy =
        Files.writeString(
            folder.resolve("copy.json"),
            Files.readString(VERSION_1).replaceAll(pattern, replacement));

    assertThatThrownBy(() -> PodHistories.replay(copy))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("copy.json", message);
  }
}

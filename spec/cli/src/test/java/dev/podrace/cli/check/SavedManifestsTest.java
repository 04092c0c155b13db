package dev.podrace.cli.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.cli.Ran;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Manifests as tools print them and people join them, through the commands. */
class SavedManifestsTest {
  private static final String CASES = "src/test/resources/dev/podrace/cli/reading/";

  @TempDir Path cache;

  @ParameterizedTest
  @CsvSource({
    "duplicate-key-elsewhere, 1",
    "helm-header, 1",
    "null-env-item, 1",
    "two-files-with-marks, 2"
  })
  void everyPodGetsItsVerdict(String folder, int pods) throws IOException {
    Ran ran =
        Ran.run(
            Library.shipped(),
            cache,
            "check",
            "-f",
            CASES + folder + "/pod.yaml",
            "--budget",
            "0",
            "--json");

    assertThat(ran.status()).isZero();
    assertThat(ran.json().get("results")).hasSize(pods);
  }

  @Test
  void theLongestGracePeriodDoesNotOverflow() {
    Ran ran =
        Ran.run(
            Library.shipped(),
            cache,
            "run",
            "-f",
            CASES + "huge-grace/pod.yaml",
            "--for",
            "1s",
            "--speed-up",
            "20");

    assertThat(ran.err()).isEmpty();
    assertThat(ran.status()).isZero();
  }
}

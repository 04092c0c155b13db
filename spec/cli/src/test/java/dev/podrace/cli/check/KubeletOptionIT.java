package dev.podrace.cli.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.podrace.cli.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code --kubelet} does to each command. */
class KubeletOptionIT {
  @TempDir Path folder;

  private Ran run(String... arguments) {
    return Ran.run(
        Library.shipped(), Map.of("XDG_CACHE_HOME", folder.toString()), false, "", arguments);
  }

  private String job() throws IOException {
    return Files.writeString(
            folder.resolve("job.yaml"),
            """
            apiVersion: v1
            kind: Pod
            metadata: {name: job}
            spec:
              restartPolicy: Never
              activeDeadlineSeconds: 5
              containers: [{name: main, image: busybox}]
            """)
        .toString();
  }

  @Test
  void listShowsAReleasesRacesAndDifferences() throws IOException {
    assertThat(run("list", "--kubelet", "1.31", "--full").words())
        .contains(
            "running-while-init-reruns (a difference)",
            "gone in 1.32",
            "mirror-terminal-before-stop")
        .doesNotContain("terminal-pod-ip-lost");
    assertThat(
            run("list", "--kubelet", "1.30", "--json").json().get("races").findValuesAsText("race"))
        .contains("terminal-pod-ip-lost")
        .doesNotContain("terminal-but-ready");
    assertThat(run("list", "--kubelet", "1.28").err())
        .contains("must be 1.29, 1.30, 1.31, 1.32, 1.33, 1.34 or shipped");
  }

  @Test
  void aRaceOfAReleaseShowsUnderItsWholeProfile() throws IOException {
    Ran ran =
        run(
            "check",
            "--kubelet",
            "1.29",
            "--json",
            "terminal-pod-ip-lost",
            "mirror-gets-successors-status");
    assertThat(ran.status()).isZero();
    assertThat(ran.json().get("results").findValuesAsText("kubelet"))
        .containsExactly("1.29", "shipped", "1.29", "shipped");
  }

  @Test
  void aPodBreaksARuleOnTheReleaseThatHasTheRaceAndThatReplays() throws IOException {
    JsonNode result =
        run("check", "-f", job(), "--budget", "0", "--kubelet", "1.30", "--json")
            .json()
            .at("/results/0");
    assertThat(result.get("rule").asText()).isIn("address-outlives-pod", "history-is-kept");
    assertThat(run("replay", result.get("saved").asText()).status()).isEqualTo(1);
    assertThat(run("check", "-f", job(), "--budget", "0", "--kubelet", "1.31").status()).isZero();
  }

  @Test
  void historiesAreThoseOfTheRelease() throws IOException {
    assertThat(
            run("histories", "-f", job(), "--budget", "0", "--kubelet", "1.29", "--json")
                .json()
                .get("nodes")
                .size())
        .isGreaterThan(
            run("histories", "-f", job(), "--budget", "0", "--kubelet", "1.31", "--json")
                .json()
                .get("nodes")
                .size());
  }

  @Test
  void whatRunPrintsConformsUnderItsRelease() throws IOException {
    Path watch =
        Files.writeString(
            folder.resolve("watch.json"),
            run("run", "-f", job(), "--kubelet", "1.29", "--speed-up", "20", "--json").out());
    assertThat(run("audit", "--conform", "--kubelet", "1.29", watch.toString()).words())
        .contains("conforms 1");
  }
}

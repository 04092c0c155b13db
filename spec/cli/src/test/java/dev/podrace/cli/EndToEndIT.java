package dev.podrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.cli.check.Library;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands on the shipped catalogue. {@link WholeCatalogueIT} tests all its verdicts. */
class EndToEndIT {
  private static final String RACE = "relist-during-network-setup";

  @TempDir Path folder;

  private Ran run(String... args) {
    return Ran.run(Library.shipped(), folder, args);
  }

  @Test
  void anExplainedRaceReplaysAsPrinted() {
    Ran ran = run("explain", RACE);
    assertThat(ran.status()).isZero();
    assertThat(ran.out())
        .contains(
            "https://github.com/kubernetes/kubernetes/issues/",
            "| pod worker",
            "After an ordinary start",
            "starts sandbox-1")
        .doesNotContain("starts its worker");
    assertThat(ran.out().lines())
        .filteredOn(line -> line.contains(" | "))
        .allMatch(line -> line.length() <= 120);
    assertThat(run("replay", ran.replayed()).status()).isEqualTo(1);
  }

  @Test
  void aRaceGivesBothVerdicts() throws IOException {
    Ran ran = run("check", RACE, "--json", "--concurrency", "locking");
    assertThat(ran.json().get("results").findValuesAsText("verdict"))
        .containsExactly("violated", "holds");
    assertThat(ran.status()).isZero();
  }

  @Test
  void aUsersPodHoldsOrRunsOutOfStates() throws IOException {
    String manifest =
        """
        apiVersion: batch/v1
        kind: Job
        metadata: {name: report}
        spec:
          template:
            spec:
              restartPolicy: Never
              containers: [{name: main, image: busybox}]
        """;
    String file = Files.writeString(folder.resolve("job.yaml"), manifest).toString();
    Ran ran = run("check", "-f", file, "--budget", "1", "--json");
    assertThat(ran.json().at("/results/0/race").asText()).isEqualTo("report");
    assertThat(ran.json().at("/results/0/bounds")).isNotEmpty();
    assertThat(ran.status()).isZero();
    assertThat(run("check", "-f", file, "--max-states", "10").status()).isEqualTo(3);
  }
}

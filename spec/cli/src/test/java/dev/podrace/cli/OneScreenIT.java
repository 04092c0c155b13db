package dev.podrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.cli.check.Library;
import dev.podrace.cli.io.Screen;
import dev.podrace.model.cell.Lists;
import dev.podrace.spec.race.Race;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What would be too long fits on a screen, keeps what matters most, and is whole with --full. */
class OneScreenIT {
  @TempDir Path folder;

  private Ran run(Library library, String... args) {
    return Ran.run(
        library, Map.of("XDG_CACHE_HOME", folder.toString(), "COLUMNS", "80"), false, "", args);
  }

  private Ran fitted(Library library, String... args) {
    Ran ran = run(library, args);
    Ran full = run(library, Lists.plus(List.of(args), "--full").toArray(String[]::new));
    assertThat((ran.out() + ran.err()).lines()).hasSizeLessThanOrEqualTo(Screen.LINES);
    assertThat(ran.out()).contains("--full");
    assertThat(full.out().lines()).hasSizeGreaterThan(Screen.LINES);
    assertThat(ran.status()).isEqualTo(full.status());
    return ran;
  }

  @Test
  void aListsUnindentedLinesStillBeginWithRaces() {
    Library library = Library.shipped();
    assertThat(fitted(library, "list").out().lines().filter(line -> !line.startsWith(" ")))
        .startsWith(library.ids().get(0), library.ids().get(1));
    assertThat(Ran.run(library, folder, "list").out())
        .contains(library.races().stream().map(Race::id).toList());
    fitted(library, "list", "--kubelet", "1.29");
  }

  @Test
  void aLongRunKeepsItsEndAndItsReplay() {
    Ran explained = fitted(Library.shipped(), "explain", "mirror-terminal-before-stop");
    assertThat(explained.out()).contains("This breaks", "The repair");
    assertThat(fitted(Library.shipped(), "replay", explained.replayed()).out())
        .contains("Confirmed");
  }

  @Test
  void manyWrongVerdictsAreCountedAndTheFirstCanBeReplayed() {
    Library library =
        Toys.library(
            IntStream.range(0, 45)
                .mapToObj(
                    i ->
                        Toys.sale(
                            "a-race-whose-name-is-too-long-to-share-a-line-" + i,
                            Toys.seat(false),
                            Toys.seat(false)))
                .toArray(Race[]::new));
    Ran ran = fitted(library, "check", "--report=" + folder.resolve("report"));
    assertThat(ran.words()).contains("FAILED: 45 checks failed");
    assertThat(run(library, "replay", ran.replayed()).status()).isEqualTo(1);
    fitted(library, "report", folder.resolve("report").toString());
  }

  @Test
  void anAuditOfFilesCountsWhatItLeavesOutButOneOfAPipeTellsAll() throws IOException {
    String watch =
        Files.readString(
            Path.of("src/test/resources/dev/podrace/cli/incidents/ready-without-ip.json"));
    String many =
        IntStream.range(0, 60)
            .mapToObj(i -> watch.replaceAll("(\"uid\": ?\")", "$1" + i + "-"))
            .collect(Collectors.joining("\n"));
    Ran ran =
        fitted(
            Library.shipped(),
            "audit",
            Files.writeString(folder.resolve("watch.json"), many).toString());
    assertThat(ran.out()).contains("violation: ", "Findings by rule:", "60 violations");
    assertThat(Ran.run(Library.shipped(), Map.of(), false, many, "audit", "-").out().lines())
        .filteredOn(line -> line.contains(": violation: "))
        .hasSize(60);
  }

  @Test
  void aLongRunOfPodsEndsWithTheLastRowOfEach() throws IOException {
    String pod =
        "{apiVersion: v1, kind: Pod, metadata: {name: p%d}, spec: {containers: [{name: a, image:"
            + " a}]}}";
    Path file =
        Files.writeString(
            folder.resolve("pods.yaml"),
            IntStream.range(0, 10)
                .mapToObj(pod::formatted)
                .collect(Collectors.joining("\n---\n", "---\n", "")));
    Ran ran = fitted(Library.shipped(), "run", "-f", file.toString(), "--for=20s", "--speed-up=40");
    assertThat(ran.out().lines()).filteredOn(line -> line.endsWith("(gone)")).hasSize(10);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "help",
        "list",
        "check",
        "report",
        "explain",
        "replay",
        "audit",
        "run",
        "node",
        "cluster",
        "histories"
      })
  void helpFits(String command) {
    Ran ran =
        command.equals("help") ? run(Toys.LIBRARY, "--help") : run(Toys.LIBRARY, command, "--help");
    assertThat(ran.out().lines()).hasSizeBetween(5, Screen.LINES);
  }
}

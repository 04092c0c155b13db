package dev.podrace.cli.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.podrace.cli.Ran;
import dev.podrace.cli.Toys;
import dev.podrace.cli.io.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainCommandTest {
  @TempDir Path cache;

  private Ran run(String... args) {
    return Ran.run(Toys.LIBRARY, cache, args);
  }

  @Test
  void tellsTheWholeStoryInOrder() {
    Ran ran = run("explain", "double-sale", "--full");
    assertThat(ran.status()).isZero();
    assertThat(ran.words())
        .containsSubsequence(
            "Two clerks sell one seat",
            "Both look before either writes.",
            "https://github.com/box/office/issues/1",
            "The shop opens.",
            "6 steps; 2 more, of book-keeping, hidden",
            "looks at the seat",
            "the shop is shut",
            "one-sale A seat is sold once.",
            "Look and write in one step.",
            "podrace replay");
    assertThat(Path.of(ran.replayed()))
        .hasParent(cache.resolve("podrace/counterexamples"))
        .exists();
    assertThat(run("explain", "double-sale", "--all-steps").out()).contains("(8 steps)", ".start)");
  }

  @Test
  void savesWhereItIsToldAndQuotesThePath() throws IOException {
    Path file = cache.resolve("it's here/a.json");
    assertThat(run("explain", "double-sale", "--save", file.toString()).replayed())
        .isEqualTo("'" + cache + "/it'\\''s here/a.json'");
    try (Stream<Path> files = Files.list(file.getParent())) {
      assertThat(files).containsExactly(file);
    }
  }

  @Test
  void aFolderThatCannotBeWrittenIsOnlyAWarning() throws IOException {
    Ran ran =
        Ran.run(Toys.LIBRARY, Files.createFile(cache.resolve("file")), "explain", "double-sale");
    assertThat(ran.status()).isZero();
    assertThat(ran.err()).contains("warning: cannot save");
    assertThat(ran.out())
        .contains("Bounds of the search", "two clerks", "The repair")
        .doesNotContain("podrace replay");
  }

  @Test
  void aFileThatWasAskedForAndCannotBeWrittenIsAnError() {
    Ran ran = run("explain", "double-sale", "--save", cache.toString());
    assertThat(ran.status()).isEqualTo(2);
    assertThat(ran.err()).contains(cache + ": cannot be written");
  }

  @Test
  void jsonHoldsTheSavedCounterexample() throws IOException {
    JsonNode document = run("explain", "lost-letter", "--json").json();
    assertThat(document.get("counterexample"))
        .isEqualTo(Json.MAPPER.readTree(Path.of(document.at("/result/saved").asText()).toFile()));
  }

  @Test
  void listNamesRacesAndSurveys() throws IOException {
    assertThat(run("list").out()).contains("double-sale", "box/office#1", "everything");
    assertThat(run("list", "--json").json().findValuesAsText("race"))
        .containsExactly("double-sale", "lost-letter", "everything");
  }

  @Test
  void helpAndVersionGoToStandardOutput() {
    assertThat(run("--version").out()).matches("podrace \\d\\S+\\n");
    assertThat(run("--help").out()).contains("check", "explain", "replay", "list", "Exit status");
    assertThat(run("explain", "--help").out()).contains("--all-steps");
    assertThat(run().status()).isEqualTo(2);
  }
}

package dev.podrace.cli.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.podrace.cli.Ran;
import dev.podrace.cli.Toys;
import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Exit;
import dev.podrace.kube.Manifests;
import dev.podrace.spec.scenario.Ladder;
import dev.podrace.spec.world.Scenario;
import dev.podrace.spec.world.World;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckCommandTest {
  private static final String POD =
      "{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: a, image:"
          + " a}]}}\n";

  @TempDir Path cache;

  private Ran run(String... args) {
    return Ran.run(Toys.LIBRARY, cache, args);
  }

  private Ran checkPods(String manifest, String... more) {
    String[] args =
        Stream.concat(Stream.of("check", "-f", "-"), Stream.of(more)).toArray(String[]::new);
    return Ran.run(Toys.LIBRARY, Map.of("XDG_CACHE_HOME", cache.toString()), false, manifest, args);
  }

  private static List<String> rows(JsonNode results) {
    List<String> rows = new ArrayList<>();
    results.forEach(
        row ->
            rows.add(
                String.join(
                    " ",
                    row.get("race").asText(),
                    row.get("variant").asText(),
                    row.get("verdict").asText(),
                    row.get("rule").asText())));
    return rows;
  }

  @Test
  void jsonHasTwoRowsARaceAndTheRepairsApart() throws IOException {
    Ran ran = run("check", "--json");
    assertThat(ran.status()).isZero();
    assertThat(ran.err()).isEmpty();
    assertThat(rows(ran.json().get("results")))
        .containsExactly(
            "double-sale buggy violated one-sale",
            "double-sale fixed holds null",
            "lost-letter buggy violated delivered",
            "lost-letter fixed holds null",
            "everything fixed holds null");
    assertThat(ran.json().at("/repairs/0/repair").asText()).isEqualTo("only the retry");
    assertThat(ran.json().at("/results/0").fieldNames())
        .toIterable()
        .contains("states", "transitions", "millis", "steps", "bounds");
    assertThat(ran.json().at("/results/2/budget").asInt()).isOne();
    assertThat(cache).isEmptyDirectory();
  }

  @Test
  void textHasTheVerdictsAndTheNextCommandButNoTrace() {
    Ran ran = run("check");
    assertThat(ran.words())
        .containsSubsequence(
            "double-sale buggy violated one-sale",
            "on 2 races and 1 survey",
            "OK: 2 bugs shown",
            "--full")
        .doesNotContain("looks at the seat");
    assertThat(ran.out()).endsWith("podrace explain double-sale\n");
  }

  @Test
  void theFullTextTellsEachBugAndEndsWithTheVerdicts() {
    Ran ran = run("check", "--full");
    assertThat(ran.words())
        .containsSubsequence(
            "double-sale: Two clerks sell one seat (box/office#1)",
            "1. ",
            "looks at the seat",
            "=> breaks one-sale: A seat is sold once.",
            "[FAULT: the post fails]",
            "nothing more happens",
            "all: Over LOCK_FREE.",
            "lost-letter: Budget 1.",
            "double-sale buggy violated one-sale",
            "only the retry",
            "OK: 2 bugs shown; every rule holds in 4 exhaustive searches")
        .containsOnlyOnce("Over LOCK_FREE");
    assertThat(ran.out()).endsWith("podrace explain double-sale\n");
  }

  @Test
  void aNamedRaceIsToldInColumns() {
    assertThat(run("check", "double-sale", "--full").words())
        .contains("| ANN", "| BOB")
        .doesNotContain("lost-letter");
  }

  @Test
  void optionsReachTheScenario() {
    assertThat(
            run("check", "lost-letter", "--budget", "2", "--deep", "--concurrency", "locking")
                .out())
        .contains("budget 3", "over LOCKING");
  }

  @Test
  void aBugThatDoesNotShowFails() {
    Ran ran = run("check", "lost-letter", "--budget", "0");
    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.words()).contains("it should break delivered, but that rule holds");
  }

  @Test
  void aBrokenFixIsShownSavedAndReplayed() {
    Library library = Toys.library(Toys.sale("unfixed", Toys.seat(false), Toys.seat(false)));
    Ran ran = Ran.run(library, cache, "check");
    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.out()).contains("FAILED: unfixed (fixed)", "It breaks one-sale");
    assertThat(Ran.run(library, cache, "check", "--full").out())
        .contains("The broken rule: one-sale");
    assertThat(Ran.run(library, cache, "replay", ran.replayed()).status()).isEqualTo(1);
  }

  @Test
  void failFastStopsAtTheFirstWrongVerdictAndAtNothingElse() throws IOException {
    Library library =
        Toys.library(Toys.sale("unfixed", Toys.seat(false), Toys.seat(false)), Toys.DOUBLE_SALE);
    Ran ran = Ran.run(library, cache, "check", "--fail-fast", "--json");
    assertThat(ran.status()).isEqualTo(1);
    assertThat(rows(ran.json().get("results")))
        .containsExactly("unfixed buggy violated one-sale", "unfixed fixed violated one-sale");
    assertThat(ran.json().at("/notes/0").asText()).contains("3 checks not run");
    assertThat(Ran.run(library, cache, "check", "--fail-fast").words())
        .contains("3 checks not run");
    assertThat(run("check", "--fail-fast", "--max-states", "1", "--json").json().get("results"))
        .hasSize(5);
  }

  @Test
  void anUnreachableGoalFailsAndIsNamed() {
    Scenario idle =
        effort -> {
          World world = Toys.seat(true).build(effort);
          world.model().mustReach("pigs fly", state -> false);
          return world;
        };
    Ran ran = Ran.run(Toys.library(Toys.sale("idle", Toys.seat(false), idle)), cache, "check");
    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.words()).contains("the goal 'pigs fly' is unreachable");
  }

  @Test
  void aSearchThatIsCutShortIsNeverCalledExhaustive() {
    Ran ran = run("check", "double-sale", "--max-states", "1");
    assertThat(ran.status()).isEqualTo(3);
    assertThat(ran.words())
        .contains("INCOMPLETE", "--budget 1", "--max-states")
        .doesNotContain("exhaustive", "holds");
  }

  @Test
  void aViolationWinsOverIncomplete() throws IOException {
    Ran ran = run("check", "--budget", "0", "--max-states", "5", "--json");
    assertThat(ran.json().findValuesAsText("verdict")).contains("incomplete");
    assertThat(ran.status()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 5})
  void shardsCoverEveryCheckOnce(int count) throws IOException {
    List<String> seen = new ArrayList<>();
    for (int i = 1; i <= count; i++) {
      JsonNode document = run("check", "--json", "--shard", i + "/" + count).json();
      seen.addAll(rows(document.get("results")));
      seen.addAll(rows(document.get("repairs")));
    }
    JsonNode whole = run("check", "--json").json();
    List<String> all = rows(whole.get("results"));
    all.addAll(rows(whole.get("repairs")));
    assertThat(seen).containsExactlyInAnyOrderElementsOf(all);
  }

  @ParameterizedTest
  @CsvSource({
    "check double-sail, Did you mean double-sale?",
    "check pod.yaml, podrace check -f pod.yaml",
    "check --shard 0/2, --shard must be",
    "check --shard 3/2, --shard must be",
    "check --budget -1, --budget must be",
    "check --budget many, --budget",
    "check --order wild, --order must be one of",
    "check --threads 0, --threads must be",
    "check --max-states 0, --max-states must be",
    "check --concurrency wild, locking or lock-free",
    "check -f no-such.yaml, no-such.yaml: cannot be read: no such file",
    "chek, did you mean check?",
    "explain everything, is a survey",
    "replay no-such.json, no such file"
  })
  void badUsageExitsWithTwo(String line, String message) {
    Ran ran = run(line.split(" ", -1));
    assertThat(ran.status()).isEqualTo(2);
    assertThat(ran.out()).isEmpty();
    assertThat(ran.err()).contains(message).doesNotContain("\tat ");
  }

  @Test
  void aPodIsCheckedWithItsBoundsAndWhatIsNotModelled() throws IOException {
    String manifest =
        "{apiVersion: v1, kind: Secret}\n---\n"
            + POD.replace("spec: {", "spec: {priorityClassName: high, ");
    Ran ran = checkPods(manifest, "--json");
    assertThat(rows(ran.json().get("results"))).containsExactly("web fixed holds null");
    assertThat(ran.json().at("/results/0/unmodelled/0").asText())
        .isEqualTo("spec.priorityClassName");
    assertThat(ran.err()).contains("standard input:1: passed over the kind 'Secret'");
    assertThat(checkPods(manifest).out()).contains("spec.priorityClassName", "two clerks");
  }

  @Test
  void podsOfOneNameAreToldApart() {
    assertThat(checkPods(POD + "---\n" + POD).words())
        .contains("web (standard input:1) fixed", "web (standard input:3) fixed");
  }

  @Test
  void aPodsSearchRunsOutOfTimeUnlessStatesAreLimited() {
    Manifests read = Manifests.read("pod", new ByteArrayInputStream(POD.getBytes(UTF_8)));
    Check check = Check.of(read.pods().get(0), Toys.LIBRARY);
    ProgressLine silent = new ProgressLine(Console.ofProcess(), "");
    SearchOptions options = new SearchOptions();
    options.timeLimit = Duration.ZERO;
    options.budget = 2;
    Ladder one = options.ladder("any", 1);
    assertThat(options.climb(check, one, Toys.LIBRARY, silent).exit()).isEqualTo(Exit.INCOMPLETE);
    options.maxStates = 1000L;
    assertThat(options.climb(check, one, Toys.LIBRARY, silent).exit()).isEqualTo(Exit.OK);
  }

  @ParameterizedTest
  @CsvSource({
    "--threads=1, 2, any, --budget 3 --order any",
    "--budget=5, 5, any, --budget 6 --order any",
    "--deep, 1, any, --budget 2 --order any",
    "--order=calm, 2, calm, '--budget 3 --order calm, or --budget 2 --order fixed'"
  })
  void aPodsVerdictNamesItsBudgetAndHowToGoFurther(
      String option, int budget, String order, String further) throws IOException {
    String advice =
        "with --budget " + budget + " --order " + order + "; to go further, give " + further;
    Path report = cache.resolve("report");

    JsonNode result =
        checkPods(POD, option, "--json", "--report=" + report).json().at("/results/0");

    assertThat(result.get("budget").asInt()).isEqualTo(budget);
    assertThat(result.get("order").asText()).isEqualTo(order);
    assertThat(result.get("advice").asText()).endsWith(advice);
    assertThat(checkPods(POD, option).words()).contains("web: searched " + advice);
    assertThat(report.resolve("index.html")).content().contains(advice);
  }

  @Test
  void aPodsCounterexampleReplaysWithoutItsManifest() {
    Ran ran = checkPods(POD.replace("spec: {", "spec: {hostNetwork: true, "));
    assertThat(ran.status()).isEqualTo(1);
    assertThat(run("replay", ran.replayed()).out()).contains("Replay of pod web", "Confirmed");
  }

  @Test
  void allPodsAreValidatedBeforeAnySearch() {
    Ran invalid = checkPods(POD + "---\n" + POD.replace(", image: a", ""));
    assertThat(invalid)
        .isEqualTo(
            new Ran(2, "", "podrace: standard input:3: spec.containers[0].image: is required\n"));
    Ran big =
        checkPods(
            POD + "---\n" + POD.replace("}]", "}, {name: b, image: b}, {name: c, image: c}]"));
    assertThat(big.status()).isEqualTo(2);
    assertThat(big.out()).isEmpty();
    assertThat(big.err()).contains("has 3 containers");
  }

  @Test
  void aUsersTextCannotDriveTheTerminal() {
    Ran ran =
        checkPods(
            POD.replace("name: web", "name: web, namespace: \"\\e[2J\\n\"")
                .replace("spec: {", "spec: {\"\\e]0;\": 1, "));
    assertThat(ran.out()).contains("\\u001b[2J\\u000a/web");
    assertThat(ran.out() + ran.err() + run("check", "\u001b[2J").err() + run("--\u001b").err())
        .doesNotContain("\u001b");
  }

  @Test
  void progressGoesOnlyToATerminalAndIsErased() {
    Ran ran =
        Ran.run(
            Toys.LIBRARY,
            Map.of("XDG_CACHE_HOME", cache.toString()),
            true,
            "",
            "check",
            "everything");
    assertThat(ran.err())
        .contains("[1/1] everything (fixed): ")
        .endsWith("\r\u001b[K")
        .doesNotContain("\n");
    assertThat(ran.out()).doesNotContain("\r");
  }

  @Test
  void aBugOfOursGivesNoVerdictAndNoStackTrace() {
    Scenario broken =
        effort -> {
          throw new IllegalStateException("oops");
        };
    Ran ran = Ran.run(Toys.library(Toys.sale("broken", broken, broken)), cache, "check");
    assertThat(ran.status()).isEqualTo(3);
    assertThat(ran.err()).contains("oops").hasLineCount(1);
  }
}

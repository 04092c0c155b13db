package dev.podrace.cli.report;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.cli.Ran;
import dev.podrace.cli.Shop;
import dev.podrace.cli.Toys;
import dev.podrace.cli.check.Library;
import dev.podrace.cli.io.Build;
import dev.podrace.cli.io.Json;
import dev.podrace.cli.io.StoredFormat;
import dev.podrace.spec.world.Scenario;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code check --report} and {@code report} store, merge, show and refuse. */
class ReportTest {
  private static final String POD =
      "{apiVersion: v1, kind: Pod, metadata: {name: races}, spec: {priorityClassName: high,"
          + " containers: [{name: a, image: a}]}}\n";

  @TempDir Path cache;
  private Path folder;
  private Library library = Toys.LIBRARY;
  private String lastCommand = "";
  private String input = "";

  @BeforeEach
  void chooseAFolderThatIsNotThereYet() {
    folder = cache.resolve("a b/report");
  }

  @Test
  void aRaceHasItsLinkRuleVerdictsBoundsAndRun() throws IOException {
    Ran ran = check("--json");

    assertThat(ran.status()).isZero();
    assertThat(ran.err()).contains(folder.resolve("index.html").toString());
    assertThat(text("#double-sale summary"))
        .contains("box/office#1", "breaks safety rule one-sale", "holds")
        .contains("States " + ran.json().at("/results/1/states"))
        .containsPattern("Time \\d+\\.\\d s");
    assertThat(page().select("#double-sale a").eachAttr("href"))
        .containsExactly("https://github.com/box/office/issues/1");
    assertThat(text("#double-sale .bounds")).isEqualTo("Over LOCK_FREE. Two clerks.");
    assertThat(text("#double-sale .lanes")).contains("ANN", "BOB", "seat");
    assertThat(page().select("#double-sale .step").last().hasClass("breaking")).isTrue();
    assertThat(text("#lost-letter")).contains("Fault: the post fails", "Nothing more happens");
    assertThat(text("#lost-letter tbody")).contains("One repair alone: only the retry ✓holds");
    assertThat(text("#surveys #everything summary")).contains("holds");
  }

  @Test
  void thePageSaysWhoseCodeWasChecked() throws IOException {
    check();
    assertThat(text("h1")).contains("podrace's code");
    assertThat(text(".whose")).contains("no verdict on Kubernetes's own").doesNotContain("Profile");

    library = Library.shipped();
    input = POD;
    check("-f", "-", "--kubelet", "1.31", "--budget", "0");
    assertThat(text(".whose")).contains("behave as kubelet 1.31");
    assertThat(text("#pods summary")).contains("Profile 1.31").doesNotContain("podrace's code");
  }

  @Test
  void aBugWithNoReportSaysSo() throws IOException {
    library = Toys.library(Shop.closing("closing", ""));
    check();
    assertThat(text("#closing summary")).contains("not reported");
    assertThat(run("list").out()).contains("upstream: not reported");
    assertThat(run("explain", "closing").out()).contains("Not reported upstream");
  }

  @Test
  void stressVerdictsThatAreAbsentAreNotRun() throws IOException {
    check();
    assertThat(text(".tile.not-run")).isEqualTo("Lincheck not run jcstress not run");

    new ReportFolder(folder).store(Shop.stress(1, 1, "lock-free", "exhausted"));
    assertThat(text(".tile.not-run")).isEqualTo("jcstress not run");
    assertThat(text("#lincheck tbody")).isEqualTo("Till 1 ✓exhausted 1,200 runs");
    assertThat(report().status()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"locking, violated, 1", "broken, bounded, 1", "broken, violated, 0"})
  void onlyATwinMayAndMustBeViolated(String variant, String verdict, int status) {
    check();
    new ReportFolder(folder).store(Shop.stress(1, 1, variant, verdict));
    assertThat(report().status()).isEqualTo(status);
  }

  @Test
  void stressVerdictsAloneOrInPartAreIncomplete() throws IOException {
    new ReportFolder(folder).store(Shop.stress(1, 1, "locking", "sampled"));
    assertThat(report().status()).isEqualTo(3);
    assertThat(text(".problems")).contains("all results of check");

    folder = cache.resolve("in part");
    check();
    new ReportFolder(folder).store(Shop.stress(2, 2, "locking", "sampled"));
    assertThat(report().status()).isEqualTo(3);
    assertThat(text(".problems")).isEqualTo("Missing: shard 1 of 2 of the stress tests.");
    assertThat(text(".tile.right")).doesNotContain("Lincheck");
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 5})
  void shardsThatRunSideBySideGiveThePageOfTheWhole(int count) throws IOException {
    check();
    String whole = text("main").replaceAll("[\\d.]+ s", "");
    folder = cache.resolve("shards");

    assertThat(IntStream.rangeClosed(1, count).parallel().map(i -> shard(i + "/" + count)))
        .containsOnly(0);

    assertThat(text("main").replaceAll("[\\d.]+ s", "")).isEqualTo(whole);
    assertThat(text(".problems")).isEmpty();
    assertThat(report().status()).isZero();
  }

  @Test
  void missingShardsAndTheirRacesAreNamed() throws IOException {
    List.of("1/999999999", "3/999999999", "6/999999999").forEach(this::shard);

    Ran ran = report();

    assertThat(ran.status()).isEqualTo(3);
    assertThat(List.of(ran.words(), text(".problems")))
        .allMatch(each -> each.contains("shards 2, 4, 5, 7 to 999999999 of 999999999 of check"));
    assertThat(text("h1")).isEqualTo("The results are incomplete");
    assertThat(text("#lost-letter summary")).contains("not run").doesNotContain("holds");
  }

  @Test
  void aWrongVerdictIsOpenAndFailFastLeavesTheRestNotRun() throws IOException {
    library =
        Toys.library(Toys.sale("unfixed", Toys.seat(false), Toys.seat(false)), Toys.DOUBLE_SALE);

    assertThat(check("--fail-fast").status()).isEqualTo(1);

    assertThat(text("h1")).isEqualTo("A check has failed");
    assertThat(page().select(".entry[open]").eachAttr("id")).containsExactly("unfixed");
    assertThat(page().select("#unfixed .player")).hasSize(2);
    assertThat(text("#double-sale .badge")).doesNotContain("✓");
    assertThat(report().status()).isEqualTo(1);
  }

  @Test
  void aSearchThatIsCutShortDoesNotHold() throws IOException {
    assertThat(check("--max-states", "1").status()).isEqualTo(3);
    assertThat(text("#double-sale summary")).contains("incomplete").doesNotContain("holds");
    assertThat(report().status()).isEqualTo(3);
  }

  @Test
  void aCrashLeavesNoVerdictOfAnEarlierRun() throws IOException {
    check();
    Scenario crash =
        effort -> {
          throw new IllegalStateException("oops");
        };
    library = Toys.library(Toys.sale("double-sale", Toys.seat(false), crash));

    assertThat(check().status()).isEqualTo(3);

    assertThat(text("#double-sale summary .badge")).isEqualTo("✓breaks –not run");
  }

  @Test
  void podsOfOneNameEachGetAnEntry() throws IOException {
    input = POD + "---\n" + POD.replace("spec: {", "spec: {hostNetwork: true, ");

    assertThat(check("-f", "-").status()).isEqualTo(1);

    assertThat(page().select("#pods .entry").eachAttr("id")).containsExactly("races-2", "races-3");
    assertThat(text("#races-2")).contains("holds", "spec.priorityClassName");
    assertThat(text("#races-3 .broken")).contains("one-sale");
  }

  @ParameterizedTest
  @CsvSource({
    "--shard 2/3, they split it into 2 and 3 parts",
    "--deep --shard 2/2, --concurrency lock-free --deep",
    "double-sale --shard 2/2, different races or pods"
  })
  void aShardOfAnotherRunIsRefusedBeforeAnySearch(String arguments, String why) throws IOException {
    shard("1/2");
    assertRefused(() -> check(arguments.split(" ", -1)), "check-1-of-2.json and ", why);
  }

  @Test
  void aShardOfAnEditedPodIsRefused() throws IOException {
    input = POD;
    check("-f", "-", "--shard", "1/2");
    input = POD.replace("spec: {", "spec: {restartPolicy: Never, ");
    assertRefused(() -> check("-f", "-", "--shard", "2/2"), "different races or pods");
  }

  @Test
  void aShardTwiceOrOfAnotherReleaseIsRefused() throws IOException {
    shard("1/2");
    shard("2/2");
    Path copy =
        Files.copy(folder.resolve("check-2-of-2.json"), folder.resolve("check-2-of-2 (1).json"));
    assertRefused(this::report, "both hold shard 2/2");

    Files.delete(copy);
    reseal("check-2-of-2.json", file -> file.withObject("/origin").put("podrace", "9.9"));
    assertRefused(this::report, "two builds wrote them", " and 9.9");
  }

  @Test
  void aShardOfAnotherBuildOfTheSameVersionIsRefused() throws IOException {
    shard("1/2");
    assertThat(Build.id()).startsWith(Build.version()).matches(".*\\+\\p{XDigit}{12}");
    assertThat(folder.resolve("check-1-of-2.json")).content().contains(Build.id());

    reseal(
        "check-1-of-2.json",
        file -> file.withObject("/origin").put("podrace", Build.version() + "+0123456789ab"));

    assertRefused(() -> check("--shard", "2/2"), "two builds wrote them");
  }

  @Test
  void aDamagedFileIsRefused() throws IOException {
    check();
    Path file = folder.resolve("check-1-of-1.json");
    String good = Files.readString(file);
    Map<String, String> damage =
        Map.of(
            good.substring(0, good.length() / 2),
            "invalid JSON",
            good.replace("\"holds\"", "\"violated\""),
            "does not match its checksum",
            good.replace("\"version\": 1", "\"version\": 2"),
            "use a newer podrace",
            "{\"my\": \"notes\"}",
            "is not a result file",
            "",
            "is not a result file");
    for (Map.Entry<String, String> each : damage.entrySet()) {
      Files.writeString(file, each.getKey());
      assertRefused(this::report, file.toString(), each.getValue());
      assertRefused(this::check, file.toString(), each.getValue());
    }
    List<Consumer<ObjectNode>> nonsense =
        List.of(
            each -> each.remove("subjects"),
            each -> each.withObject("/origin").put("shard", 2),
            each -> each.withObject("/searches/0").put("subject", 9),
            each -> each.withObject("/searches/0").put("verdict", "fine"),
            each -> each.withObject("/searches/0/counterexample").put("loopStart", 99));
    for (Consumer<ObjectNode> edit : nonsense) {
      Files.writeString(file, good);
      reseal("check-1-of-1.json", edit);
      assertRefused(this::report, "a field is missing or invalid");
    }
  }

  @Test
  void aFileThatWasSavedAgainGivesTheSamePage() throws IOException {
    check();
    String page = page().html();
    Path file = folder.resolve("check-1-of-1.json");
    Files.writeString(file, Files.readString(file).replace("\n", "\r\n"), UTF_16);
    Files.delete(folder.resolve("index.html"));

    assertThat(report().status()).isZero();
    assertThat(page().html()).isEqualTo(page);
  }

  @Test
  void theUsersOwnFilesAreLeftAlone() throws IOException {
    Files.createDirectories(folder);
    Path notes = Files.writeString(folder.resolve("check-list.json"), "mine");
    assertRefused(this::report, "has no result file");
    assertThat(check().status()).isZero();
    assertThat(notes).hasContent("mine");

    Files.writeString(folder.resolve("index.html"), "<h1>My site</h1>");
    assertRefused(this::check, "index.html: is not podrace's page");
    assertRefused(this::report, "index.html: is not podrace's page");

    assertThat(run("check", "--report", notes.toString()).err()).contains("is a file");
    assertThat(run("report", notes + ".d").err()).contains("no such file or folder");
  }

  @Test
  void theFilesOfVersionOneAreStillRead() throws IOException {
    Files.createDirectories(folder);
    for (String name : List.of("check-1-of-1.json", "stress-1-of-1.json")) {
      try (InputStream in = getClass().getResourceAsStream("/dev/podrace/cli/version-1-" + name)) {
        Files.copy(in, folder.resolve(name));
      }
    }

    assertThat(report().status()).isZero();
    assertThat(text("main")).contains("deletes mirror pod web", "default/web", "exhausted");
    assertThat(text("#races .kind")).isEqualTo("safety rule");
  }

  private void assertRefused(Supplier<Ran> command, String... message) throws IOException {
    Map<Path, String> before = files();
    Ran ran = command.get();
    assertThat(ran.status()).isEqualTo(2);
    assertThat(ran.out()).isEmpty();
    assertThat(ran.err()).contains(message).hasLineCount(1);
    Map<Path, String> after = new HashMap<>(files());
    if (lastCommand.equals("report") && !ran.err().contains("is not podrace's page")) {
      assertThat(folder.resolve("index.html")).as("an old page").doesNotExist();
      after.put(folder.resolve("index.html"), before.get(folder.resolve("index.html")));
      after.values().remove(null);
    }
    assertThat(after).isEqualTo(before);
  }

  private Map<Path, String> files() throws IOException {
    Map<Path, String> contents = new TreeMap<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        contents.put(file, Files.readString(file));
      }
    }
    return contents;
  }

  private void reseal(String name, Consumer<ObjectNode> edit) throws IOException {
    ObjectNode document = (ObjectNode) Json.MAPPER.readTree(folder.resolve(name).toFile());
    edit.accept(document);
    document.put("checksum", StoredFormat.checksum(document));
    Files.writeString(folder.resolve(name), document.toString());
  }

  private Ran run(String... args) {
    lastCommand = args[0];
    return Ran.run(library, Map.of("XDG_CACHE_HOME", cache.toString()), false, input, args);
  }

  private Ran check(String... more) {
    return run(
        Stream.concat(Stream.of("check", "--report", folder.toString()), Stream.of(more))
            .toArray(String[]::new));
  }

  private int shard(String part) {
    return check("--shard", part).status();
  }

  private Ran report() {
    return run("report", folder.toString());
  }

  private Document page() throws IOException {
    return Jsoup.parse(folder.resolve("index.html"));
  }

  private String text(String selector) throws IOException {
    return page().select(selector).text();
  }
}

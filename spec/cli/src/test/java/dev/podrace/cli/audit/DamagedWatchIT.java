package dev.podrace.cli.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.primitives.Bytes;
import dev.podrace.cli.Ran;
import dev.podrace.cli.audit.SavedForm.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Watches that were cut off, resumed, joined, or mixed with other text. */
class DamagedWatchIT {
  private static final Recording FAILED_BUT_READY = new Recording("1.22.4", "active-deadline");
  private static final List<String> UPDATES =
      AuditFormatsIT.values(Watches.read("watch", FAILED_BUT_READY.pods()));
  private static final String CASES = "src/test/resources/dev/podrace/cli/reading/";

  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();

  /** Returns which of the recording's updates were read, and -1 for one that was misread. */
  private List<Integer> read(byte[]... parts) {
    warnings.clear();
    return AuditFormatsIT.values(Watches.read("watch", Bytes.concat(parts), warnings::add)).stream()
        .map(UPDATES::indexOf)
        .toList();
  }

  private List<Integer> read(String text) {
    return read(text.getBytes(UTF_8));
  }

  private String file(String name, List<ObjectNode> watch) throws IOException {
    return Files.writeString(folder.resolve(name), Watches.lines(watch)).toString();
  }

  /** Returns the text as kubectl prints it: with sorted keys, and no leading separator. */
  private static String printed(Layout layout, boolean withTypes, List<ObjectNode> watch)
      throws IOException {
    ObjectMapper sorting =
        JsonMapper.builder().enable(JsonNodeFeature.WRITE_PROPERTIES_SORTED).build();
    List<ObjectNode> sorted = new ArrayList<>();
    for (ObjectNode each : watch) {
      each.withObject("/object/metadata").remove("managedFields");
      sorted.add((ObjectNode) sorting.readTree(sorting.writeValueAsString(each)));
    }
    return new SavedForm(layout, withTypes, false, false, false, SavedForm.Encoding.PLAIN, false)
        .text(sorted)
        .replaceFirst("^---\n", "");
  }

  static Stream<Arguments> forms() {
    return Stream.of(Layout.values())
        .flatMap(layout -> Stream.of(Arguments.of(layout, true), Arguments.of(layout, false)));
  }

  @ParameterizedTest
  @MethodSource("forms")
  void aCutAnywhereLosesOneObjectAtMostAndSaysSo(Layout layout, boolean withTypes)
      throws IOException {
    List<ObjectNode> pods = FAILED_BUT_READY.pods();
    String one = printed(layout, withTypes, pods.subList(2, 3));
    String first = printed(layout, withTypes, pods.subList(2, 4));
    String second = printed(layout, withTypes, pods.subList(4, 6));
    List<Integer> before = read(first);
    List<Integer> after = read(second);
    assertThat(read(first + second)).isEqualTo(List.of(2, 3, 4, 5));
    assertThat(warnings).isEmpty();
    Random random = new Random(5);

    for (int sample = 0; sample < Integer.getInteger("podrace.samples", 60); sample++) {
      String cut = first.substring(0, random.nextInt(one.length() + 40, first.length()));
      String join =
          List.of("", "", "\n", "^C", "^C\n", "error: stream ended\n").get(random.nextInt(6));
      boolean resumed = random.nextInt(4) > 0;

      List<Integer> read = read(cut + join + (resumed ? second : ""));

      List<Integer> rest = resumed ? after : List.of();
      String where = cut.substring(cut.length() - 60) + join + (resumed ? "<resumed>" : "");
      assertThat(read)
          .as(where)
          .isIn(Watches.join(before, rest), Watches.join(before.subList(0, 1), rest));
      if (read.size() < 2 + rest.size()) {
        assertThat(warnings).as(where).anyMatch(each -> each.contains("cut off"));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("forms")
  void aToolsLinesChangeNothingWhereverTheyStand(Layout layout, boolean withTypes)
      throws IOException {
    String text = printed(layout, withTypes, FAILED_BUT_READY.pods().subList(2, 4));
    List<Integer> expected = read(text);
    List<String> noise =
        List.of(
            "nohup: ignoring input",
            "error: http2: {client connection lost}",
            "E0101 10:00:00.1 1 a.go:2] no");
    Random random = new Random(6);

    for (int sample = 0; sample < 10; sample++) {
      List<String> lines = new ArrayList<>(text.lines().toList());
      noise.forEach(each -> lines.add(random.nextInt(lines.size() + 1), each));

      assertThat(read(String.join("\n", lines))).isEqualTo(expected);
      assertThat(warnings).isEmpty();
    }
    assertThat(read("Script started on Monday\n[1] 42\n$ kubectl get pods\n" + text))
        .isEqualTo(expected);
    assertThat(warnings).containsExactly("watch:1: skipped text that is no part of an object");
  }

  @ParameterizedTest
  @MethodSource("forms")
  void filesOfAnyTwoFormsMayBeJoined(Layout layout, boolean withTypes) throws IOException {
    List<ObjectNode> pods = FAILED_BUT_READY.pods();
    List<Integer> expected = read(Watches.lines(pods.subList(2, 6)));
    String first = "\ufeff" + printed(layout, withTypes, pods.subList(2, 4));

    for (Layout other : Layout.values()) {
      for (boolean typed : List.of(true, false)) {
        String second = (typed ? "\ufeff" : "") + printed(other, typed, pods.subList(4, 6));

        assertThat(read(first + second)).as("%s %s", other, typed).isEqualTo(expected);
        assertThat(warnings).as("%s %s", other, typed).isEmpty();
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"LINES", "PRETTY", "YAML"})
  void aFileMayBeginInMidObject(Layout layout) throws IOException {
    String first = printed(layout, true, FAILED_BUT_READY.pods().subList(2, 3));
    String rest = SavedForm.plain(layout).text(FAILED_BUT_READY.pods().subList(3, 5));
    List<Integer> expected = read(rest);

    for (int start = first.indexOf("\"spec\"") + first.indexOf("spec:") + 1;
        start < first.length() - 30;
        start += 37) {
      assertThat(read(first.substring(start) + rest)).as("from %s", start).isEqualTo(expected);
      assertThat(warnings).as("from %s", start).isNotEmpty();
    }
  }

  @Test
  void gzipMembersAndTextMayFollowEachOther() throws IOException {
    byte[] one = Watches.lines(FAILED_BUT_READY.pods().subList(0, 3)).getBytes(UTF_8);
    byte[] two = Watches.lines(FAILED_BUT_READY.pods().subList(3, 7)).getBytes(UTF_8);
    byte[] packed = SavedForm.gzip(one);
    List<Integer> expected = read(one, two);

    assertThat(read(packed, two)).isEqualTo(expected);
    assertThat(read(packed, new byte[512], SavedForm.gzip(two))).isEqualTo(expected);
    assertThat(read(one, SavedForm.gzip(two))).isEqualTo(expected);
    assertThat(warnings).isEmpty();
    for (int end = 1; end < packed.length; end += 13) {
      assertThat(read(one, Arrays.copyOf(packed, end + 10), SavedForm.gzip(two)))
          .startsWith(expected.get(0))
          .endsWith(expected.subList(3, 7).toArray(Integer[]::new));
      assertThat(warnings.isEmpty()).isEqualTo(end + 10 >= packed.length);
    }
  }

  @Test
  void damagedGzipOrAFileThatIsMostlyBrokenGetsNoCleanVerdict() throws IOException {
    String pod = Watches.lines(FAILED_BUT_READY.pods().subList(0, 1));
    byte[] packed = SavedForm.gzip(pod.getBytes(UTF_8));
    packed[packed.length - 6] ^= 1;

    for (byte[] bytes : List.of(packed, (pod + pod.replace('"', '\'').repeat(2)).getBytes(UTF_8))) {
      Ran ran = Ran.audit(Files.write(folder.resolve("watch"), bytes).toString());

      assertThat(ran.status()).isEqualTo(3);
      assertThat(ran.out()).contains("Not judged: ");
    }
  }

  @Test
  void aCutInGzipDataIsToldHoweverManyWarningsPrecedeIt() throws IOException {
    String pod = Watches.lines(FAILED_BUT_READY.pods().subList(0, 1));
    byte[] packed = SavedForm.gzip((pod + "stray\n").repeat(30).getBytes(UTF_8));

    Ran ran =
        Ran.audit(
            Files.write(folder.resolve("watch"), Arrays.copyOf(packed, packed.length - 4))
                .toString());

    assertThat(ran.err())
        .contains("only counted", "the gzip data is cut off", "can unpack to garbage");
  }

  @Test
  void aLossIsInTheJsonWithItsPlace() throws IOException {
    String file = CASES + "cut-then-resumed/pods.json";

    JsonNode result = Ran.audit("--json", file).json();

    assertThat(result.get("updates").asInt()).isEqualTo(7);
    assertThat(result.get("findings")).hasSize(2);
    assertThat(result.get("unreadCount").asInt()).isEqualTo(1);
    assertThat(result.at("/unread/0/file").asText()).isEqualTo(file);
    assertThat(result.at("/unread/0/line").asInt()).isEqualTo(3);
    assertThat(result.at("/unread/0/kind").asText()).isEqualTo("object");
  }

  @Test
  void aYamlWatchThatWasResumedIsWhole() throws IOException {
    JsonNode result = Ran.audit("--json", CASES + "yaml-watch-resumed/pods.yaml").json();

    assertThat(result.get("updates").asInt()).isEqualTo(6);
    assertThat(result.get("findings")).hasSize(2);
    assertThat(result.get("unread")).isEmpty();
  }

  @Test
  void emptyListsAndFlowStyleAreRead() {
    String pod =
        "{\n  kind: \"Pod\",\n  metadata: {name: \"p\", uid: \"u\"},\n  status: {phase: \"Pending\"},\n}\n";

    assertThat(read("---\napiVersion: v1\nitems: null\nkind: PodList\nmetadata: {}\n")).isEmpty();
    assertThat(read("{\"items\": null, \"kind\": \"PodList\"}")).isEmpty();
    assertThat(read("---\n" + pod + "---\n{kind: List, items: [" + pod + "]}")).hasSize(2);
    assertThat(warnings).isEmpty();
  }

  @Test
  void aViolationThatSpansTwoPartsIsFoundInEitherOrder() throws IOException {
    Path one = Path.of(CASES, "files-out-of-order/day1.json");
    Path two = one.resolveSibling("day2.json");
    Path joined =
        Files.writeString(folder.resolve("both"), Files.readString(two) + Files.readString(one));

    Ran inOrder = Ran.audit(one.toString(), two.toString());

    assertThat(inOrder.words()).contains("violation: history-is-kept");
    assertThat(Ran.audit(two.toString(), one.toString())).isEqualTo(inOrder);
    assertThat(Ran.audit(joined.toString()).words()).contains("violation: history-is-kept");
  }

  @Test
  void overlappingFilesInAnyOrderGiveTheFindingsOfTheWhole() throws IOException {
    Random random = new Random(7);
    for (Recording recording : Recording.all()) {
      List<ObjectNode> pods = recording.pods();
      int cut = random.nextInt(pods.size());
      List<String> files = new ArrayList<>();
      files.add(recording.eventsFile().toString());
      files.add(file("late", pods.subList(random.nextInt(cut + 1), pods.size())));
      files.add(file("early", pods.subList(0, cut)));

      assertThat(findings(files))
          .as("%s", recording)
          .isEqualTo(findings(List.of(recording.podsFile().toString(), files.get(0))));
    }
  }

  private static List<String> findings(List<String> files) throws IOException {
    JsonNode result =
        Ran.audit(Watches.join(files, List.of("--json")).toArray(String[]::new)).json();
    return result
        .get("findings")
        .valueStream()
        .map(each -> each.get("severity") + " " + each.get("message"))
        .sorted()
        .toList();
  }
}

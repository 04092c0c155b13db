package dev.podrace.cli.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.audit.read.WatchReader;
import dev.podrace.audit.rule.Observed;
import dev.podrace.audit.rule.PodUpdate;
import dev.podrace.cli.audit.SavedForm.Layout;
import dev.podrace.cli.io.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Files as people save them. */
class AuditFormatsIT {
  private static final int FORMS_PER_RECORDING = 4;
  private static final Recording SAMPLE = new Recording("1.22.4", "active-deadline");

  static List<Recording> recordings() {
    return Recording.all();
  }

  /** Returns all that was read, less the place and the watch event's type. */
  static List<String> values(List<Observed> objects) {
    return objects.stream()
        .map(each -> each.toString().replaceAll("place=\\S+|deleted=\\w+", ""))
        .toList();
  }

  private static List<String> findings(List<Observed> objects) {
    return Watches.audit(objects).stream()
        .map(each -> each.rule() + " " + each.severity() + " " + each.pod() + " " + each.message())
        .sorted()
        .toList();
  }

  @ParameterizedTest
  @MethodSource("recordings")
  void everyFormGivesTheSameValuesAndFindings(Recording recording) throws IOException {
    List<ObjectNode> pods = recording.pods();
    List<ObjectNode> events = recording.events();
    List<String> expected = findings(Watches.read("watch", Watches.join(pods, events)));
    Random random = new Random(recording.toString().hashCode());

    for (int sample = 0; sample < FORMS_PER_RECORDING; sample++) {
      SavedForm form = SavedForm.random(random);
      List<ObjectNode> watch = mix(pods, events, random);
      List<Observed> read =
          Watches.read(
              "watch", form.bytes(watch), warning -> assertThat(warning).endsWith("too old"));

      assertThat(values(read)).as("%s", form).isEqualTo(values(Watches.read("watch", watch)));
      assertThat(findings(read)).as("%s", form).isEqualTo(expected);
    }
  }

  /** Merges two watches, from all the pods first to all the events first. */
  private static List<ObjectNode> mix(
      List<ObjectNode> pods, List<ObjectNode> events, Random random) {
    double podsFirst = random.nextInt(3) / 2.0;
    Deque<ObjectNode> one = new ArrayDeque<>(pods);
    Deque<ObjectNode> other = new ArrayDeque<>(events);
    List<ObjectNode> mixed = new ArrayList<>();
    while (!one.isEmpty() || !other.isEmpty()) {
      mixed.add(
          (other.isEmpty() || (!one.isEmpty() && random.nextDouble() < podsFirst) ? one : other)
              .remove());
    }
    return mixed;
  }

  @ParameterizedTest
  @CsvSource({
    "LINES, \\{.*",
    "PRETTY, \\{",
    "LIST, ' {4}\\{'",
    "YAML, type: [A-Z]+",
    "YAML_LIST, - type: [A-Z]+"
  })
  void aPlaceIsTheLineOnWhichTheObjectBegins(Layout layout, String firstLine) throws IOException {
    SavedForm form =
        new SavedForm(layout, true, false, false, true, SavedForm.Encoding.MARKED, false);
    List<String> lines = form.text(SAMPLE.pods()).lines().toList();

    assertThat(Watches.read("watch", form.bytes(SAMPLE.pods()), warning -> {}))
        .map(each -> each.place().line())
        .isEqualTo(
            IntStream.rangeClosed(1, lines.size())
                .filter(line -> lines.get(line - 1).matches(firstLine))
                .boxed()
                .toList());
  }

  @Test
  void skippedLinesStillCount() {
    String text =
        "Warning: old\n\n$ kubectl get pods\n"
            + SAMPLE.pods().get(0)
            + "\nwhat now\n"
            + SAMPLE.pods().get(1);
    List<String> warnings = new ArrayList<>();

    assertThat(Watches.read("watch", text.getBytes(UTF_8), warnings::add))
        .map(each -> each.place().line())
        .containsExactly(4, 6);
    assertThat(warnings)
        .containsExactly(
            "watch:3: skipped text that is no part of an object",
            "watch:5: skipped text that is no part of an object");
  }

  @ParameterizedTest
  @EnumSource(names = {"LINES", "PRETTY", "LIST", "ARRAY"})
  void jsonThatIsCutOffAnywhereGivesAWarningAndTheObjectsBefore(Layout layout) {
    String text = SavedForm.plain(layout).text(SAMPLE.pods()).strip();
    List<Observed> whole = Watches.read("watch", text.getBytes(UTF_8), warning -> {});
    Random random = new Random(4);

    for (int sample = 0; sample < 100; sample++) {
      String cut =
          text.substring(0, text.length() - 1 - random.nextInt(1000))
              + (sample % 2 == 0 ? "" : "\n^C\n");
      List<String> warnings = new ArrayList<>();
      List<Observed> read = Watches.read("watch", cut.getBytes(UTF_8), warnings::add);

      assertThat(values(read))
          .hasSizeGreaterThanOrEqualTo(whole.size() - 1)
          .isEqualTo(values(whole.subList(0, read.size())));
      assertThat(warnings).singleElement().asString().contains("cut off");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"YAML", "YAML_LIST"})
  void yamlThatIsCutOffAnywhereMakesNoErrorAndNoFinding(Layout layout) {
    List<ObjectNode> pods = Recording.current("init-ok").pods().subList(5, 7);
    pods.forEach(each -> each.withObject("/object/metadata").remove("managedFields"));
    String text = SavedForm.plain(layout).text(pods);

    for (int end = text.lastIndexOf("type: MODIFIED") + 1; end < text.length(); end += 7) {
      String cut = text.substring(0, end);
      List<String> warnings = new ArrayList<>();
      List<Observed> read = Watches.read("watch", cut.getBytes(UTF_8), warnings::add);

      assertThat(Watches.audit(read)).as("cut at %s", end).isEmpty();
      assertThat(read).as("cut at %s", end).hasSizeBetween(warnings.isEmpty() ? 2 : 1, 2);
    }
  }

  @Test
  void gzipThatIsCutOffGivesAWarningAndTheObjectsBefore() throws IOException {
    byte[] whole = Files.readAllBytes(SAMPLE.podsFile());
    List<String> warnings = new ArrayList<>();

    assertThat(Watches.read("watch", Arrays.copyOf(whole, whole.length - 20), warnings::add))
        .hasSize(6);
    assertThat(warnings)
        .containsExactly(
            "watch:7: the gzip data is cut off, and the rest of its member is lost",
            "watch:7: skipped this object, which is cut off");
  }

  @Test
  void yamlMayComeInAFenceAndBesideOtherKinds() {
    String yaml =
        SavedForm.plain(Layout.YAML).text(SAMPLE.pods()).replace("ready: false", "ready: FALSE");
    String text = "```yaml\nkind: Service\n" + yaml + "```\n";
    List<String> warnings = new ArrayList<>();

    assertThat(values(Watches.read("watch", text.getBytes(UTF_8), warnings::add)))
        .isEqualTo(values(Watches.read("watch", SAMPLE.pods())));
    assertThat(warnings)
        .containsExactly(
            "watch:2: skipped this object and any other that is not a Pod or an Event");
  }

  @Test
  void theItemsOfARawListHaveNoKind() {
    List<ObjectNode> watch = Watches.join(SAMPLE.pods(), SAMPLE.events());
    List<Observed> expected = Watches.read("watch", watch);
    watch.forEach(each -> each.withObjectProperty("object").remove("kind"));

    assertThat(Watches.read("watch", watch)).isEqualTo(expected);
  }

  @Test
  void aPodsTextIsKeptOnRequest() throws IOException {
    ObjectNode update = SAMPLE.pods().get(0);
    byte[] yaml = SavedForm.plain(Layout.YAML).bytes(List.of(update));

    Observed read =
        new WatchReader("watch", new ByteArrayInputStream(yaml), true, part -> {}).next();

    update.withObject("/object/metadata").remove("managedFields");
    assertThat(Json.MAPPER.readTree(((PodUpdate) read).json())).isEqualTo(update.get("object"));
  }
}

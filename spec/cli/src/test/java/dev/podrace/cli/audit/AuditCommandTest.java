package dev.podrace.cli.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.cli.Podrace;
import dev.podrace.cli.Ran;
import dev.podrace.cli.check.Library;
import dev.podrace.cli.io.Console;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.SequenceInputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What {@code audit} prints, and what it refuses. */
class AuditCommandTest {
  private static final Recording LATE_WARNING =
      new Recording("1.17.2", "delete-during-failing-cni-add");
  private static final Recording FAILED_BUT_READY = new Recording("1.22.4", "active-deadline");
  private static final String RECORD = "kubectl get pods --watch --output-watch-events -o json";

  @TempDir Path folder;

  private String file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  @Test
  void aFindingNamesRulePodPlaceUpdatesAndRace() throws IOException {
    String pods = file("pods.json", Watches.lines(LATE_WARNING.pods()));
    String events = file("events.json", Watches.lines(LATE_WARNING.events()));

    Ran ran = Ran.audit(pods, events);

    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.err()).isEmpty();
    assertThat(ran.words())
        .startsWith(
            events
                + ":1: violation: no-sandbox-warning-after-delete: pod delete-during-failing-cni-add/p")
        .contains(
            "5 s after the pod was deleted",
            pods + ":3 p: Pending, to be gone by",
            events + ":1 event FailedCreatePodSandBox")
        .contains("race: podrace explain sandbox-error-after-delete", "kubernetes/issues/98933")
        .endsWith("1 pod, 6 updates, 1 event: 1 violation. ");
  }

  @Test
  void aRaceThatIsNotCataloguedIsCitedByItsReportAlone() throws IOException {
    Library noRaces = new Library(List.of(), List.of(), List.of(), Library.shipped().userPod(), 1);

    Ran ran =
        Ran.run(
            noRaces,
            Map.of(),
            false,
            Watches.lines(FAILED_BUT_READY.pods()),
            "audit",
            "--json",
            "-");

    JsonNode finding = ran.json().at("/findings/0");
    assertThat(finding.get("race").isNull()).isTrue();
    assertThat(finding.get("upstream").asText()).isEqualTo("kubernetes/kubernetes#108594");
    assertThat(finding.get("file").asText()).isEqualTo("-");
    assertThat(finding.at("/evidence/0/summary").asText()).contains("Failed", " Ready=True");
    assertThat(ran.err()).contains("no events were given");
  }

  @Test
  void aGreatManyFindingsKeepTheirOrderInOneDocument() throws IOException {
    String pod =
        "{\"kind\":\"Pod\",\"metadata\":{\"name\":\"p%d\"},\"status\":{\"phase\":\"Failed\",\"conditions\":[{\"type\":\"Ready\",\"status\":\"True\"}]}}\n";
    String text =
        IntStream.rangeClosed(1, 2500).mapToObj(pod::formatted).collect(Collectors.joining());

    Ran ran = Ran.audit("--json", file("pods.json", text));

    assertThat(ran.json().get("pods").asInt()).isEqualTo(2500);
    assertThat(ran.json().get("findings"))
        .map(each -> each.get("line").asInt())
        .isEqualTo(IntStream.rangeClosed(1, 2500).boxed().toList());
  }

  @Test
  void aLivePipePrintsAFindingBeforeItIsReadFurther() {
    CompletableFuture<String> printed = new CompletableFuture<>();
    StringWriter out =
        new StringWriter() {
          @Override
          public void flush() {
            printed.complete(toString());
          }
        };
    InputStream silence =
        new InputStream() {
          @Override
          public int read(byte[] buffer, int offset, int length) {
            return read();
          }

          @Override
          public int read() {
            printed.orTimeout(1, TimeUnit.MINUTES).join();
            return -1;
          }
        };
    byte[] soFar = Watches.lines(FAILED_BUT_READY.pods().subList(0, 4)).getBytes(UTF_8);
    InputStream pipe = new SequenceInputStream(new ByteArrayInputStream(soFar), silence);
    Console console =
        new Console(
            pipe,
            new PrintWriter(out),
            new PrintWriter(new StringWriter()),
            Map.of(),
            false,
            List.of("podrace"));

    assertThat(Podrace.run(Library.shipped(), console, "audit", "-")).isEqualTo(1);
    assertThat(printed.join())
        .contains("-:4: violation: terminal-is-not-ready")
        .doesNotContain("4 updates");
  }

  @Test
  void usersTextCannotActOnATerminal() throws IOException {
    List<ObjectNode> pods = FAILED_BUT_READY.pods();
    Watches.set(pods, 1, pods.size(), "metadata/name", "'p\\u001b[2J\\u202e'");
    Watches.set(pods, 4, "status/reason", "'\\u0007'");

    Ran ran = Ran.audit(file("pods.json", Watches.lines(pods)));

    assertThat(ran.out())
        .contains("p\\u001b[2J\\u202e", "\\u0007")
        .doesNotContain("\u001b", "\u202e", "\u0007");
  }

  static Stream<Arguments> badFiles() {
    String pod = FAILED_BUT_READY.pods().get(2) + "\n";
    return Stream.of(
        Arguments.of(
            "NAME   READY   STATUS\np      1/1     Running\n",
            ":1: this is kubectl's table",
            RECORD),
        Arguments.of("p      1/1     Running\n", ":1: found no pod or event", RECORD),
        Arguments.of("", ": found no pod", RECORD),
        Arguments.of("No resources found in default namespace.\n", ": found no pod", RECORD),
        Arguments.of("{\"items\": [], \"kind\": \"List\"}", ": found no pod", RECORD),
        Arguments.of("\n{\"kind\": \"Deployment\"}", ":2: found no pod or event", RECORD),
        Arguments.of(
            Watches.lines(FAILED_BUT_READY.events()), ": found events, but no pod", RECORD),
        Arguments.of("kind: Pod\nmetadata:\n  name: p\n", ":1: status: is missing", RECORD),
        Arguments.of(
            "a: [1\nb: 2\n" + "c: 3\n".repeat(20),
            ":1: found no pod or event",
            ":2:2: invalid YAML"),
        Arguments.of(
            pod + pod.replace("\"restartCount\":0", "\"restartCount\":\"x\""),
            ":2: object.status.containerStatuses[0].restartCount: must be a whole number",
            "'x'"),
        Arguments.of(
            pod.replace("\"startTime\":\"", "\"startTime\":\"soon"),
            ":1: object.status.startTime: must be a time",
            "soon"),
        Arguments.of(
            pod.replace("\"Running\"", "\"Sleeping\""),
            ":1: object.status.phase: must be one of",
            "Sleeping"),
        Arguments.of(pod + "{\"a\":" + "[".repeat(5000), ":2:105: nests deeper", "100 levels"),
        Arguments.of("[".repeat(5000), ":1: found no pod or event", RECORD),
        Arguments.of("a: " + "[".repeat(5000) + "\nb: 1\n", ":1:103: nests deeper", "100 levels"),
        Arguments.of(pod + "{\"a\":\"" + "x".repeat(9 << 20), ":2: no object ends within", "8 MiB"),
        Arguments.of("a: " + "x".repeat(9 << 20), ":1: no object ends within", "8 MiB"),
        Arguments.of("{\"a\":[" + "0,".repeat(300_000), ":1: has more than", "250000 values"),
        Arguments.of(
            pod.replace("\"containers\":[", "\"containers\":[" + "{},".repeat(250)),
            ":1: object.spec.containers: has more than",
            "250 containers"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("badFiles")
  void aBadFileIsRefusedWithItsPlaceAndCause(String text, String start, String detail)
      throws IOException {
    String file = file("bad", text);

    Ran ran = Ran.audit("--json", file);

    assertThat(ran.err()).startsWith("podrace: " + file + start).contains(detail).hasLineCount(1);
    assertThat(ran.out()).isEmpty();
    assertThat(ran.status()).isEqualTo(2);
  }

  @Test
  void aMissingFileIsRefusedBeforeAnyIsRead() {
    Ran ran = Ran.audit(FAILED_BUT_READY.podsFile().toString(), "missing.json");

    assertThat(ran)
        .isEqualTo(
            new Ran(
                2, "", "podrace: missing.json: no such file or folder" + System.lineSeparator()));
  }

  @Test
  void aWatchThatEndsInMidObjectKeepsItsFindingsSoFar() throws IOException {
    String whole;
    try (InputStream in =
        new GZIPInputStream(
            Files.newInputStream(
                Path.of("../../recordings/1.22.4/active-deadline/pods.json.gz")))) {
      whole = new String(in.readAllBytes(), UTF_8);
    }
    String cut = whole.substring(0, whole.length() - 300);

    Ran ran = Ran.run(Library.shipped(), Map.of(), false, cut, "audit", "-", "--json");

    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.err()).contains("-:7: skipped this object, which is cut off");
    assertThat(ran.json().get("findings")).hasSize(2);
  }

  @Test
  void gzipWithoutItsHeaderIsRefused() throws IOException {
    Path file = Files.write(folder.resolve("cut.gz"), new byte[] {0x1f, (byte) 0x8b, 8});

    Ran ran = Ran.audit(file.toString());

    assertThat(ran.status()).isEqualTo(2);
    assertThat(ran.err()).contains(file + ":1: the gzip data is cut off", "found no pod");
  }

  @Test
  void anErrorInAPipeEndsTheAudit() {
    Ran ran = Ran.run(Library.shipped(), Map.of(), false, "NAME READY\n", "audit", "-");

    assertThat(ran.status()).isEqualTo(2);
    assertThat(ran.err()).startsWith("podrace: -:1: this is kubectl's table");
  }
}

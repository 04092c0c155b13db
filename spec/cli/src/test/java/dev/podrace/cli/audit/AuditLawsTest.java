package dev.podrace.cli.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.audit.rule.Audit;
import dev.podrace.audit.rule.Finding;
import dev.podrace.audit.rule.Observed;
import dev.podrace.audit.rule.WatchRule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds of every watch, on seeded samples. */
class AuditLawsTest {
  private static final int SAMPLES = 200;

  static List<Recording> legalRecordings() {
    return Recording.allCurrent();
  }

  private static List<Finding> violations(List<Observed> pods, List<Observed> events) {
    return Watches.audit(Watches.join(pods, events)).stream()
        .filter(each -> each.severity() == Finding.Severity.VIOLATION)
        .toList();
  }

  @ParameterizedTest
  @MethodSource("legalRecordings")
  void skippingUpdatesNeverMakesAViolation(Recording recording) {
    List<Observed> pods = Watches.read("pods", recording.pods());
    List<Observed> events = Watches.read("events", recording.events());
    Random random = new Random(1);

    for (int sample = 0; sample < SAMPLES; sample++) {
      double share = random.nextDouble();
      List<Observed> kept = pods.stream().filter(each -> random.nextDouble() < share).toList();
      assertThat(violations(kept, events)).isEmpty();
    }
  }

  @ParameterizedTest
  @MethodSource("legalRecordings")
  void beginningOrEndingEitherWatchAnywhereNeverMakesAViolation(Recording recording) {
    List<Observed> pods = Watches.read("pods", recording.pods());
    List<Observed> events = Watches.read("events", recording.events());
    Random random = new Random(2);

    for (int sample = 0; sample < SAMPLES; sample++) {
      assertThat(violations(stretch(pods, random), stretch(events, random))).isEmpty();
    }
  }

  @ParameterizedTest
  @MethodSource("legalRecordings")
  void overlappingPartsInAnyOrderNeverMakeAViolation(Recording recording) {
    List<Observed> pods = Watches.read("pods", recording.pods());
    List<Observed> events = Watches.read("events", recording.events());
    Random random = new Random(3);

    for (int sample = 0; sample < SAMPLES; sample++) {
      assertThat(violations(Watches.join(stretch(pods, random), stretch(pods, random)), events))
          .isEmpty();
    }
  }

  @ParameterizedTest
  @MethodSource("legalRecordings")
  void missingEventsNeverMakeAViolation(Recording recording) {
    List<Observed> pods = Watches.read("pods", recording.pods());
    List<Observed> events = Watches.read("events", recording.events());
    Random random = new Random(4);

    for (int sample = 0; sample < SAMPLES; sample++) {
      double share = random.nextDouble();
      assertThat(
              violations(
                  pods, events.stream().filter(each -> random.nextDouble() < share).toList()))
          .isEmpty();
    }
  }

  @ParameterizedTest
  @MethodSource("legalRecordings")
  void updatesInAnyOrderNeverMakeAViolation(Recording recording) {
    List<Observed> pods = new ArrayList<>(Watches.read("pods", recording.pods()));
    Random random = new Random(5);

    for (int sample = 0; sample < SAMPLES; sample++) {
      Collections.shuffle(pods, random);
      assertThat(violations(pods, List.of())).isEmpty();
    }
  }

  private static List<Observed> stretch(List<Observed> watch, Random random) {
    int from = random.nextInt(watch.size() + 1);
    return watch.subList(
        from, random.nextBoolean() ? watch.size() : random.nextInt(from, watch.size() + 1));
  }

  @Test
  void aWatchThatIsReadTwiceGivesEachFindingOnce() {
    for (Recording recording : AuditRecordingsTest.recordings()) {
      List<Observed> watch =
          Watches.read("watch", Watches.join(recording.pods(), recording.events()));

      assertThat(Watches.audit(Watches.join(watch, watch)))
          .as("%s", recording)
          .isEqualTo(Watches.audit(watch));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void memoryDoesNotGrowWithPodsThatAreGone(boolean withTypes) {
    Recording recording = new Recording("1.17.2", "restart-then-probe-fails");
    List<ObjectNode> watch = Watches.join(recording.pods(), recording.events());
    String text =
        Watches.lines(withTypes ? watch : watch.stream().map(each -> each.get("object")).toList());
    String uid = watch.get(0).at("/object/metadata/uid").asText();
    Audit audit = new Audit(20, finding -> {});
    List<Integer> remembered = new ArrayList<>();

    for (int pod = 0; pod < 100; pod++) {
      Watches.read("watch", text.replace(uid, "uid-" + pod).getBytes(UTF_8), warning -> {})
          .forEach(audit::observe);
      remembered.add(audit.remembered());
    }

    assertThat(audit.pods()).isEqualTo(100);
    assertThat(remembered.get(99)).isGreaterThan(remembered.get(0)).isEqualTo(remembered.get(30));
    assertThat(audit.forgotCounterparts()).isTrue();
  }

  @Test
  void aForgottenEventIsNotTakenForAMissingOne() {
    Recording recording = Recording.current("restart-then-probe-fails");
    List<Finding> findings = new ArrayList<>();
    Audit audit = new Audit(10, findings::add);
    List<ObjectNode> events = recording.events();
    for (int pod = 0; pod <= 10; pod++) {
      Watches.read("events", events).forEach(audit::observe);
      Watches.set(events, 1, events.size(), "involvedObject/uid", "'other-" + pod + "'");
    }

    Watches.read("pods", recording.pods()).forEach(audit::observe);
    audit.settle();

    assertThat(findings).isEmpty();
    assertThat(audit.forgotCounterparts()).isTrue();

    // Other pods are still judged.
    Recording silent = new Recording("1.17.2", "restart-then-probe-fails");
    Watches.read("silent", Watches.join(silent.pods(), silent.events())).forEach(audit::observe);
    audit.settle();

    assertThat(findings).map(Finding::rule).contains(WatchRule.FAILED_PROBE_IS_REPORTED);
  }
}

package dev.podrace.model.prober;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.ProbeType;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Concurrency.class)
class ProbeResultsTest {
  private static final PodUid POD = new PodUid("pod");
  private static final ContainerId FIRST = new ContainerId(POD, "app#0");
  private static final ContainerId SECOND = new ContainerId(POD, "app#1");
  private static final ProbeKey LIVENESS = new ProbeKey("app", ProbeType.LIVENESS);
  private static final ProbeKey READINESS = new ProbeKey("app", ProbeType.READINESS);

  private final ProbeResults results;

  ProbeResultsTest(Concurrency concurrency) {
    results = ProbeResults.create(concurrency, Map.of());
  }

  @Test
  void eachProbeSeesEachInstanceFirstOnce() {
    assertThat(results.firstSight(LIVENESS, FIRST)).isTrue();
    assertThat(results.firstSight(LIVENESS, FIRST)).isFalse();
    assertThat(results.firstSight(READINESS, FIRST)).isTrue();
    assertThat(results.firstSight(new ProbeKey("other", ProbeType.LIVENESS), FIRST)).isTrue();
    assertThat(results.firstSight(LIVENESS, SECOND)).isTrue();
  }

  @Test
  void aFailedLivenessProbeIsFinal() {
    assertThat(contradict(LIVENESS, FIRST, 2)).containsExactly(false, false);
    assertThat(results.failedContainers(POD)).isEmpty();
    assertThat(contradict(LIVENESS, FIRST, 4)).containsExactly(true, false, false, false);

    results.confirm(LIVENESS, FIRST);

    assertThat(results.failedContainers(POD)).containsExactly(FIRST);
  }

  @Test
  void readinessCanBeOverturnedAgainAndFailsNoContainer() {
    assertThat(contradict(READINESS, FIRST, 6))
        .containsExactly(false, false, true, false, false, true);
    assertThat(results.failedContainers(POD)).isEmpty();
  }

  @Test
  void aResultThatAgreesOrANewInstanceBeginsTheCountAgain() {
    contradict(LIVENESS, FIRST, 2);
    results.confirm(LIVENESS, FIRST);

    assertThat(contradict(LIVENESS, FIRST, 2)).containsOnly(false);
    assertThat(contradict(LIVENESS, SECOND, 3)).containsExactly(false, false, true);
  }

  @Test
  void nothingIsKeptOfAHealthyOrARemovedPod() {
    results.confirm(LIVENESS, FIRST);
    assertThat(results.snapshot()).isEmpty();
    contradict(LIVENESS, FIRST, 1);
    assertThat(results.snapshot())
        .containsExactly(entry(POD, Map.of(LIVENESS, new ProbeRun(FIRST, 1, false))));
    results.removePod(POD);
    assertThat(results.snapshot()).isEmpty();
  }

  private List<Boolean> contradict(ProbeKey probe, ContainerId instance, int times) {
    return IntStream.range(0, times)
        .mapToObj(any -> results.contradict(probe, instance, 3))
        .toList();
  }
}

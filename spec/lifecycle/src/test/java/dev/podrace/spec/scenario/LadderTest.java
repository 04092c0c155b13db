package dev.podrace.spec.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.explorer.Progress;
import dev.podrace.explorer.Verdict;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.spec.scenario.Ladder.Attempt;
import dev.podrace.spec.scenario.Ladder.Rung;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LadderTest {
  private static final PodSpec POD = PodSpec.of(Container.of("app", "image"));
  private static final long STEP = Ladder.work(size(1), POD);

  private final List<Attempt<String>> tried = new ArrayList<>();

  /** A further disturbance costs 20 times as much, and a finer order twice as much. */
  private static long usualCost(Rung rung) {
    return (long) Math.pow(20, rung.budget()) << List.of(Order.values()).indexOf(rung.order());
  }

  @ParameterizedTest
  @CsvSource({
    "5, 0, CALM",
    "25, 1, CALM",
    "100, 1, FIXED",
    "200, 1, PROMPT",
    "3000, 1, ANY",
    "4000, 2, ANY"
  })
  void moreWorkGivesADisturbanceThenEveryOrderThenASecond(long steps, int budget, Order order) {
    Attempt<String> best = climb(Ladder.of(null, null, false, steps * STEP), LadderTest::usualCost);

    assertThat(best.rung()).isEqualTo(new Rung(budget, order));
    assertThat(best.verdict()).isEqualTo(Verdict.HOLDS);
  }

  @Test
  void aSearchWithNoChanceIsNotBegun() {
    climb(Ladder.of(null, null, false, 1000 * STEP), LadderTest::usualCost);

    assertThat(tried).last().extracting(Attempt::rung).isEqualTo(new Rung(1, Order.ANY));
  }

  @Test
  void norIsOneThatLetsTwoDisturbancesComeAtAnyStep() {
    climb(Ladder.of(2, null, false, 1000 * STEP), LadderTest::usualCost);

    assertThat(tried).extracting(Attempt::rung).containsExactly(new Rung(2, Order.CALM));
  }

  @Test
  void earlyOrdersGoOnlyIfTheFirstSearchStaysSmall() {
    assertThat(Ladder.of(null, null, false, STEP).withoutEarlyOrders().rungs())
        .containsExactly(new Rung(0, Order.ANY), new Rung(1, Order.ANY), new Rung(2, Order.ANY));
    assertThat(Ladder.of(3, null, false, STEP).withoutEarlyOrders().rungs())
        .startsWith(new Rung(3, Order.CALM));
  }

  @Test
  void whatTheUserGivesIsNeverLowered() {
    assertThat(climb(Ladder.of(3, null, false, STEP), LadderTest::usualCost).rung())
        .isEqualTo(new Rung(3, Order.CALM));
    assertThat(climb(Ladder.of(null, Order.PROMPT, false, STEP), LadderTest::usualCost).rung())
        .isEqualTo(new Rung(0, Order.PROMPT));
    assertThat(Ladder.of(3, Order.FIXED, false, STEP).rungs())
        .containsExactly(new Rung(3, Order.FIXED));
    assertThat(tried).allMatch(each -> each.verdict() == Verdict.HOLDS);
  }

  @Test
  void aLimitOfStatesTakesThePlaceOfTheLimitOfWork() {
    assertThat(climb(Ladder.of(null, null, true, STEP), LadderTest::usualCost).rung())
        .isEqualTo(new Rung(2, Order.ANY));
    assertThat(tried).allMatch(each -> each.rung().order() == Order.ANY);
  }

  @Test
  void anOrderThatGivesNoVerdictIsPassedOver() {
    Attempt<String> best =
        climb(
            Ladder.of(1, null, false, Long.MAX_VALUE),
            LadderTest::usualCost,
            rung -> rung.order() == Order.FIXED ? Verdict.HOLDS : Verdict.INCOMPLETE);

    assertThat(best.rung()).isEqualTo(new Rung(1, Order.FIXED));
  }

  @Test
  void whateverTheCostsAViolationIsKeptAndTheWorkStaysWithinItsLimit() {
    Random random = new Random(1);
    for (int round = 0; round < 2_000; round++) {
      tried.clear();
      Ladder ladder = Ladder.of(null, null, false, 1000 * STEP);
      Map<Rung, Long> costs = new HashMap<>();
      ladder.rungs().forEach(rung -> costs.put(rung, 1L + random.nextInt(1 << random.nextInt(10))));
      Rung broken = ladder.rungs().get(random.nextInt(ladder.rungs().size()));

      Attempt<String> best =
          climb(
              ladder,
              rung -> costs.getOrDefault(rung, 0L),
              rung -> rung.equals(broken) ? Verdict.VIOLATED : Verdict.HOLDS);

      assertThat(best.verdict())
          .isEqualTo(
              tried.stream().anyMatch(each -> each.verdict() == Verdict.VIOLATED)
                  ? Verdict.VIOLATED
                  : Verdict.HOLDS);
      assertThat(tried.stream().mapToLong(each -> each.size().states()).sum())
          .isLessThanOrEqualTo(1001);
    }
  }

  private Attempt<String> climb(Ladder ladder, ToLongFunction<Rung> cost) {
    return climb(ladder, cost, any -> Verdict.HOLDS);
  }

  private Attempt<String> climb(
      Ladder ladder, ToLongFunction<Rung> cost, Function<Rung, Verdict> verdict) {
    return ladder.climb(
        POD,
        (rung, tooLarge) -> {
          long steps = 1;
          while (steps < cost.applyAsLong(rung)
              && (tooLarge == null || !tooLarge.test(size(steps)))) {
            steps++;
          }
          Verdict end = steps < cost.applyAsLong(rung) ? Verdict.INCOMPLETE : verdict.apply(rung);
          tried.add(new Attempt<>(rung, end, size(steps), ""));
          return tried.get(tried.size() - 1);
        });
  }

  private static Progress size(long states) {
    return new Progress(states, 0, 0, 0, Duration.ZERO);
  }
}

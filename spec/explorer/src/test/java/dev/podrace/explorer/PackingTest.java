package dev.podrace.explorer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.explorer.internal.state.StateStore;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackingTest {
  @Test
  void statesKeepTheirNumbersAsTheStoreWidens() {
    List<StateVector> vectors = new ArrayList<>(List.of(new StateVector()));
    StateStore store = new StateStore(vectors.get(0), 4);
    for (int i = 1; i < 20_000; i++) {
      StateVector vector = new StateVector();
      vector.set(0, i);
      vector.set(1 + i / 1_100, (i * 0x61C88647) >>> 1);
      vectors.add(vector);
      assertThat(store.add(vector)).isEqualTo(i);
    }

    assertThat(store.words()).isGreaterThan(5);
    for (int i = 0; i < vectors.size(); i++) {
      assertThat(store.vectorOf(i)).isEqualTo(vectors.get(i));
      assertThat(store.add(vectors.get(i))).isEqualTo(i);
    }
  }

  @Test
  void firstStateMayNeedSeveralWords() {
    StateVector wide = new StateVector();
    IntStream.range(0, 10).forEach(slot -> wide.set(slot, Integer.MAX_VALUE));

    assertThat(new StateStore(wide, 1).vectorOf(0)).isEqualTo(wide);
  }

  /**
   * Also has more slots than the 64 bits of a mask of slots, and more actors than a word has bits.
   */
  @ParameterizedTest(name = "{0} threads")
  @ValueSource(ints = {1, 3})
  void searchLosesNoStateWhenItWidens(int threads) {
    Model model = new Model(0);
    for (int i = 0; i < 9; i++) {
      Register<Boolean> flag = model.register("flag " + i, false).proxy();
      model.actor("flipper " + i, () -> flag.set(!flag.get())).periodic().atomic();
    }
    Shared<Register<Boolean>, Boolean> baton = model.register("baton", true);
    for (int i = 0; i < 150; i++) {
      Register<Boolean> from = baton.proxy();
      baton = model.register("baton " + i, false);
      Register<Boolean> to = baton.proxy();
      Register<Boolean> trace = model.register("trace " + i, false).proxy();
      model
          .actor(
              "runner " + i,
              () -> {
                if (from.get()) {
                  to.set(true);
                  trace.set(true);
                }
              })
          .periodic()
          .atomic();
    }
    Variable<Boolean> last = baton;
    model.eventuallyAlways("arrives", state -> state.get(last));

    Result result = new Search(model).threads(threads).run();

    assertThat(result.verdict()).isEqualTo(Verdict.HOLDS);
    assertThat(result.size().states()).isEqualTo(151 << 9);
  }

  /** Disturbances and invariants are each tracked in groups of 64. */
  @Test
  void everyOneOfManyDisturbancesAndRulesCounts() {
    for (int guarded : List.of(1, 64, 65, 130)) {
      Fixture f = new Fixture(1);
      for (int i = 1; i <= 130; i++) {
        int value = i;
        f.model.disturbance("set " + i, () -> f.setX(value));
        f.model.always("not " + i, state -> value != guarded || state.get(f.x) != value);
      }

      Result result = new Search(f.model).run();

      assertThat(result.rule()).contains("not " + guarded);
      assertThat(result.size().states()).isEqualTo(131);
    }
  }
}

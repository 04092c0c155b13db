package dev.podrace.model.cell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.component.Concurrency;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CellsTest {
  /** Each edit counts a key up, and the cell goes when it comes round to the blank value. */
  @Property(seed = "2", tries = 200)
  void behavesLikeAMap(
      @ForAll Concurrency concurrency, @ForAll List<@IntRange(max = 5) Integer> keys) {
    Cells<Integer, Integer> cells = Cells.of(concurrency, Map.<Integer, Integer>of());
    TreeMap<Integer, Integer> expected = new TreeMap<>();
    for (int key : keys) {
      Integer before = expected.get(key);
      Integer after = expected.merge(key, 1, (count, one) -> count == 2 ? null : count + one);

      assertThat(cells.modify(key, 0, count -> (count + 1) % 3))
          .isEqualTo(new Change<>(before, after));
      assertThat(cells.get(key)).isEqualTo(after);
    }
    assertThat(cells.keys()).containsExactlyElementsOf(expected.keySet());
    assertThat(cells.snapshot()).isEqualTo(expected);
  }

  @ParameterizedTest
  @EnumSource
  @Tag("real-threads")
  void losesNoUpdateWhileCellsComeAndGo(Concurrency concurrency) throws InterruptedException {
    Cells<Integer, Integer> cells = Cells.of(concurrency, Map.<Integer, Integer>of());
    AtomicInteger removals = new AtomicInteger();
    Runnable counting =
        () -> {
          for (int i = 0; i < 30_000; i++) {
            if (cells.modify(i % 2, 0, count -> (count + 1) % 3).after() == null) {
              removals.incrementAndGet();
            }
          }
        };
    List<Thread> threads = Stream.generate(() -> new Thread(counting)).limit(4).toList();
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }

    assertThat(removals).hasValue(4 * 30_000 / 3);
    assertThat(cells.keys()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void anAbsentKeyStaysAbsentUnlessAValueIsGiven(Concurrency concurrency) {
    Cells<String, Integer> cells = Cells.of(concurrency, Map.of("one", 1, "two", 2));

    assertThat(cells.computeIfPresent("none", value -> 9)).isEqualTo(new Change<>(null, null));
    assertThat(cells.remove("two")).isEqualTo(new Change<>(2, null));

    assertThat(cells.keys()).containsExactly("one");
    assertThat(List.of(cells.getOr("one", 0), cells.getOr("two", 0))).containsExactly(1, 0);
    assertThat(cells.has("one", value -> value == 1)).isTrue();
    assertThat(cells.has("one", value -> value == 2)).isFalse();
    assertThat(cells.has("two", value -> true)).isFalse();
  }
}

package dev.podrace.model.cell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.podrace.model.component.Concurrency;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Another writer gets in at a chosen point: within a decision, or within a look-up of a key. */
class InterruptedCellsTest {
  private final Deque<Runnable> intruders = new ArrayDeque<>();

  @ParameterizedTest
  @EnumSource
  void anAddThatComesSecondBecomesAnUpdate(Concurrency concurrency) {
    Cells<String, Integer> cells = Cells.of(concurrency, Map.<String, Integer>of());
    intruders.add(() -> cells.compute("key", none -> 10));

    assertThat(cells.modify("key", 0, this::incrementAfterIntruder))
        .isEqualTo(new Change<>(10, 11));
    assertThat(cells.snapshot()).containsExactly(entry("key", 11));
  }

  @Test
  void aLockFreeUpdateThatIsOvertakenDecidesAgain() {
    Cells<String, Integer> cells = Cells.of(Concurrency.LOCK_FREE, Map.of("key", 1));
    intruders.add(() -> cells.compute("key", old -> 10));
    intruders.add(() -> cells.remove("key"));

    assertThat(cells.modify("key", 0, this::incrementAfterIntruder))
        .isEqualTo(new Change<>(null, 1));
  }

  @ParameterizedTest
  @EnumSource
  void anUpdateOfACellThatWasJustRemovedMakesANewOne(Concurrency concurrency) {
    Key key = new Key(this::intrude);
    Cells<Key, Integer> cells = Cells.of(concurrency, Map.of(key, 5));
    intruders.add(() -> cells.remove(key));

    assertThat(cells.modify(key, 0, count -> count + 1)).isEqualTo(new Change<>(null, 1));
    assertThat(cells.get(key)).isEqualTo(1);
  }

  @Test
  void aRemoverThatStallsBeforeItUnlinksHoldsNobodyUp() {
    Key key = new Key(this::intrude);

    assertThat(whileRemoving(key, Cells::keys)).isEqualTo(List.of());
    assertThat(whileRemoving(key, Cells::snapshot)).isEqualTo(Map.of());
    assertThat(whileRemoving(key, cells -> cells.compute(key, none -> 7)))
        .isEqualTo(new Change<>(null, 7));
  }

  @Test
  void aSnapshotIsRefusedIfACellOrTheDirectoryIsWrittenMeanwhile() {
    Cells.Version<String> version = new Cells.Version<>("value");
    List<Integer> cells = List.of(0);
    assertThat(Cells.readTwice(cells, cell -> version, () -> true)).containsExactly(version);
    assertThat(Cells.readTwice(cells, cell -> new Cells.Version<>("value"), () -> true)).isNull();
    assertThat(Cells.readTwice(cells, cell -> version, () -> false)).isNull();
  }

  private record Key(Runnable onLookUp) implements Comparable<Key> {
    @Override
    public int compareTo(Key other) {
      return 0;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Key;
    }

    @Override
    public int hashCode() {
      onLookUp.run();
      return 0;
    }
  }

  /** The first look-up after a removal's decision is the one that unlinks the cell. */
  private Object whileRemoving(Key key, Function<Cells<Key, Integer>, Object> call) {
    Cells<Key, Integer> cells = Cells.of(Concurrency.LOCK_FREE, Map.of(key, 5));
    AtomicReference<Object> reply = new AtomicReference<>();
    cells.compute(
        key,
        old -> {
          intruders.add(() -> reply.set(call.apply(cells)));
          return null;
        });
    return reply.get();
  }

  private int incrementAfterIntruder(int count) {
    intrude();
    return count + 1;
  }

  private void intrude() {
    Optional.ofNullable(intruders.poll()).ifPresent(Runnable::run);
  }
}

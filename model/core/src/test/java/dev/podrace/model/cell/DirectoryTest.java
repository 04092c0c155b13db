package dev.podrace.model.cell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class DirectoryTest {
  private static final int KEYS = 24;

  /** Three keys share each hash code, and the codes differ in only three bits, from {@code bit}. */
  private record Key(int number, int bit) implements Comparable<Key> {
    @Override
    public int compareTo(Key other) {
      return Integer.compare(number, other.number);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Key that && number == that.number && bit == that.bit;
    }

    @Override
    public int hashCode() {
      return (number / 3) << bit;
    }
  }

  /** A number that is not negative adds that key, and its complement removes it. */
  @Property(seed = "3", tries = 100)
  void behavesLikeATreeMapAndKeepsOldVersions(
      @ForAll @Size(max = 100) List<@IntRange(min = -KEYS, max = KEYS - 1) Integer> edits,
      @ForAll @IntRange(max = 29) int bit) {
    Map<Key, Integer> expected = new TreeMap<>();
    Directory<Key, Integer> map = Directory.of(expected, cell -> cell);
    int stamp = 0;
    for (int edit : edits) {
      Directory<Key, Integer> old = map;
      Map<Key, Integer> oldExpected = new TreeMap<>(expected);
      if (edit >= 0) {
        expected.put(new Key(edit, bit), ++stamp);
        map = map.with(new Key(edit, bit), stamp);
      } else {
        expected.remove(new Key(~edit, bit));
        map = map.without(new Key(~edit, bit));
      }
      assertThat(oldExpected.equals(old.sorted)).isTrue();
      oldExpected.forEach((key, cell) -> assertThat(old.get(key)).isEqualTo(cell));
    }
    assertThat(List.copyOf(map.sorted.entrySet())).isEqualTo(List.copyOf(expected.entrySet()));
    for (int number = 0; number < KEYS; number++) {
      Key key = new Key(number, bit);
      assertThat(map.get(key)).isEqualTo(expected.get(key));
      assertThat(Directory.of(expected, cell -> cell).get(key)).isEqualTo(expected.get(key));
    }
  }
}

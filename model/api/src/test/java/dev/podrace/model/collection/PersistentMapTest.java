package dev.podrace.model.collection;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class PersistentMapTest {
  /** A positive number adds that key, and a negative one removes it. */
  @Property(seed = "1", tries = 300)
  void behavesLikeATreeMapAndKeepsOldVersions(
      @ForAll List<@IntRange(min = -40, max = 40) Integer> edits) {
    TreeMap<Integer, Integer> expected = new TreeMap<>();
    PersistentMap<Integer, Integer> map = PersistentMap.empty();
    int stamp = 0;
    for (int edit : edits) {
      Map<Integer, Integer> old = map;
      Map<Integer, Integer> oldExpected = new TreeMap<>(expected);
      if (edit >= 0) {
        expected.put(edit, ++stamp);
        map = map.with(edit, stamp);
      } else {
        expected.remove(-edit);
        map = map.without(-edit);
      }
      assertThat(old.equals(oldExpected)).isTrue();
    }
    assertThat(List.copyOf(map.entrySet())).isEqualTo(List.copyOf(expected.entrySet()));
    assertThat(map.entrySet().size()).isEqualTo(map.size());
    assertThat(map.size()).isEqualTo(expected.size());
    assertThat(map.firstKey()).isEqualTo(expected.isEmpty() ? null : expected.firstKey());
  }

  /** The depth of a key is the number of comparisons that find it. */
  @Property(seed = "8", tries = 100)
  void staysBalancedWhateverTheEdits(@ForAll List<@IntRange(min = -30, max = 30) Integer> edits) {
    int[] comparisons = {0};
    Runnable count = () -> comparisons[0]++;
    PersistentMap<Key, Integer> map = PersistentMap.empty();

    for (int edit : edits) {
      map = edit >= 0 ? map.with(new Key(edit, count), edit) : map.without(new Key(-edit, count));

      List<Integer> depths = new ArrayList<>();
      for (Key key : map.keySet()) {
        comparisons[0] = 0;
        assertThat(map.get(key)).isEqualTo(key.number());
        depths.add(comparisons[0]);
      }
      assertBalanced(depths);
    }
  }

  @Property(seed = "6", tries = 500)
  void equalsGoesByTheEntriesAlone(
      @ForAll @Size(max = 8) List<@IntRange(max = 3) Integer> keys,
      @ForAll @IntRange(max = 4) int key,
      @ForAll @IntRange(max = 1) int value) {
    PersistentMap<Integer, Integer> map = PersistentMap.empty();
    for (int each : keys) {
      map = map.with(each, 0);
    }
    PersistentMap<Integer, Integer> reshaped = PersistentMap.copyOf(new TreeMap<>(map));

    for (Map<Integer, Integer> other :
        List.of(map.with(key, value), reshaped.with(key, value), reshaped.without(key))) {
      assertThat(map.equals(other)).isEqualTo(new TreeMap<>(map).equals(new TreeMap<>(other)));
    }
  }

  @Test
  void staysShallowWhenKeysComeInOrder() {
    int[] comparisons = {0};
    Runnable count = () -> comparisons[0]++;
    PersistentMap<Key, Integer> map = PersistentMap.empty();
    for (int i = 0; i < 4_096; i++) {
      map = map.with(new Key(i, count), i);
    }
    for (int i = 0; i < 4_096; i++) {
      comparisons[0] = 0;
      assertThat(map.get(new Key(i, count))).isEqualTo(i);
      assertThat(comparisons[0]).isLessThanOrEqualTo(18);
    }
  }

  @Property(seed = "9", tries = 100)
  void anyValueLooksAtEveryEntry(
      @ForAll Set<@IntRange(max = 20) Integer> values, @ForAll @IntRange(max = 20) int wanted) {
    PersistentMap<Integer, Integer> map = PersistentMap.empty();
    for (int value : values) {
      map = map.with(value, value);
    }

    assertThat(map.anyValue(value -> value == wanted)).isEqualTo(values.contains(wanted));
  }

  /** Takes the depths of a tree's keys in their order, and returns the greatest. */
  private static int assertBalanced(List<Integer> depths) {
    if (depths.isEmpty()) {
      return 0;
    }
    int top = Collections.min(depths);
    int root = depths.indexOf(top);
    int left = Math.max(top, assertBalanced(depths.subList(0, root)));
    int right = Math.max(top, assertBalanced(depths.subList(root + 1, depths.size())));
    assertThat(left - right).isBetween(-1, 1);
    return Math.max(left, right);
  }

  private record Key(int number, Runnable count) implements Comparable<Key> {
    @Override
    public int compareTo(Key other) {
      count.run();
      return Integer.compare(number, other.number);
    }
  }
}

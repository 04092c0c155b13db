package dev.podrace.model.collection;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class HashedMapTest {
  private static final int KEYS = 90;

  /** Three keys share each hash code. */
  private record Key(int number) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Key that && number == that.number;
    }

    @Override
    public int hashCode() {
      return (number / 3) * 0x9e3779b9;
    }
  }

  /** A number that is not negative writes that key, and its complement removes it. */
  @Property(seed = "4", tries = 40)
  void behavesLikeAHashMapAndKeepsOldVersions(
      @ForAll @Size(min = 20, max = 200)
          List<@IntRange(min = -KEYS / 2, max = KEYS) Integer> edits) {
    Map<Key, Integer> expected = new HashMap<>();
    HashedMap<Key, Integer> map = HashedMap.empty();
    var versions = new IdentityHashMap<HashedMap<Key, Integer>, Map<Key, Integer>>();
    for (int edit : edits) {
      if (edit >= 0) {
        expected.put(new Key(edit), versions.size());
        map = map.with(new Key(edit), versions.size());
      } else {
        expected.remove(new Key(~edit));
        map = map.without(new Key(~edit));
      }
      assertThat(map.equals(expected)).isTrue();
      versions.put(map, new HashMap<>(expected));
    }
    versions.forEach((version, then) -> assertThat(then.equals(version)).isTrue());
  }
}

package dev.podrace.model.collection;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SwappedMapTest {
  @Test
  void aKeyThatIsAddedDuringALookUpGivesItsValueOrTheDefault() {
    SwappedMap<Key, String> map = new SwappedMap<>(Map.<Key, String>of());
    Deque<Runnable> intruders = new ArrayDeque<>();
    map.put(new Key(1, intruders), "other");
    Key key = new Key(2, intruders);
    intruders.add(() -> map.put(key, "added"));
    assertThat(map.getOrDefault(key, "default")).isIn("added", "default");
    assertThat(intruders).isEmpty();
  }

  private record Key(int number, Deque<Runnable> intruders) implements Comparable<Key> {
    @Override
    public int compareTo(Key other) {
      Optional.ofNullable(intruders.poll()).ifPresent(Runnable::run);
      return Integer.compare(number, other.number);
    }
  }
}

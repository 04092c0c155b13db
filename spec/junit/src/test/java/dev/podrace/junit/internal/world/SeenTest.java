package dev.podrace.junit.internal.world;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SeenTest {
  @Test
  void aPassIsShownVersionsInTheirOrderWhateverOrderItMeetsThemIn() {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      Seen.Translation translation = new Seen.Translation(Seen.NOTHING);
      Map<List<Integer>, Integer> shown = new HashMap<>();
      for (int i = 0; i < 12; i++) {
        int owner = random.nextInt(2);
        int rank = random.nextInt(6);
        int number = translation.shown(owner, rank);
        shown.putIfAbsent(List.of(owner, rank), number);
        shown.forEach(
            (other, itsNumber) -> {
              if (other.get(0) == owner) {
                assertThat(Integer.compare(number, itsNumber))
                    .isEqualTo(Integer.compare(rank, other.get(1)));
              }
            });
      }
    }
  }
}

package dev.podrace.explorer.internal.sets;

import dev.podrace.explorer.internal.diagram.Sifting;
import dev.podrace.explorer.internal.search.Turn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Which levels the fair actors' rows touch and change, for the choice of an order. */
final class Shapes {
  private record Key(BitSet changed, BitSet touched) {}

  /** Levels that belong together, and how much. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Bond(int[] levels, double strength) {}

  private static final int ITERATIONS = 200;

  final List<Sifting.Shape> all = new ArrayList<>();

  private final List<Bond> bonds = new ArrayList<>();
  private final int levels;

  Shapes(Lessons lessons, Layout layout) {
    this.levels = layout.slots.length;
    // Disturbances and faults are left out, since a run has few.
    List<Question> actors =
        lessons.moves.stream().filter(question -> question.kind == Turn.Kind.PLAIN).toList();
    double rows = actors.stream().mapToInt(actor -> actor.rows.size()).sum();
    for (Question actor : actors) {
      Map<Key, Integer> counts = countsOf(actor, layout);
      counts.forEach(
          (key, count) -> {
            int[] touched = key.touched().stream().toArray();
            all.add(new Sifting.Shape(key.changed().stream().toArray(), touched, count / rows));
            // An actor that reads everything has the most rows, and must not drown the others.
            bonds.add(new Bond(touched, StrictMath.log(actor.rows.size() + 1) / counts.size()));
          });
    }
  }

  private static Map<Key, Integer> countsOf(Question actor, Layout layout) {
    Map<Key, Integer> counts = new LinkedHashMap<>();
    for (Row row : actor.rows) {
      for (int[] changes : row.successors()) {
        int[] threes = layout.threesOf(row.guard(), changes);
        Key key = new Key(new BitSet(), new BitSet());
        for (int i = 0; i < threes.length; i += 3) {
          key.touched().set(threes[i]);
          key.changed().set(threes[i], threes[i + 1] != threes[i + 2]);
        }
        if (!key.changed().isEmpty()) {
          counts.merge(key, 1, Integer::sum);
        }
      }
    }
    return counts;
  }

  /**
   * Returns the levels in a line, with those that belong together close by: a spectral order. Each
   * is drawn again and again towards the centres of its bonds, and the line is stretched back.
   */
  int[] inLine() {
    double[] weights = new double[levels];
    bonds.forEach(
        bond -> Arrays.stream(bond.levels()).forEach(level -> weights[level] += bond.strength()));
    double total = Arrays.stream(weights).sum();
    double[] places = IntStream.range(0, levels).mapToDouble(level -> level).toArray();
    for (int i = 0; i < ITERATIONS; i++) {
      double[] pulls = new double[levels];
      for (Bond bond : bonds) {
        double sum = 0;
        for (int level : bond.levels()) {
          sum += places[level];
        }
        for (int level : bond.levels()) {
          pulls[level] += bond.strength() * sum / bond.levels().length;
        }
      }
      double centre = Arrays.stream(pulls).sum() / total;
      Arrays.setAll(
          places, level -> weights[level] == 0 ? 0 : pulls[level] / weights[level] - centre);
      double width = Arrays.stream(places).map(Math::abs).max().orElse(0);
      Arrays.setAll(places, level -> width == 0 ? 0 : places[level] / width);
    }
    return IntStream.range(0, levels)
        .boxed()
        .sorted(Comparator.comparingDouble(level -> places[level]))
        .mapToInt(level -> level)
        .toArray();
  }
}

package dev.podrace.explorer.internal.diagram;

import static dev.podrace.explorer.internal.diagram.Nodes.end;
import static dev.podrace.explorer.internal.diagram.Nodes.first;
import static dev.podrace.explorer.internal.state.Pairs.high;
import static dev.podrace.explorer.internal.state.Pairs.low;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Looks for a better order of the levels, by moving one at a time to its best place (Rudell, 1993).
 * The cost of a level is its size, times the share of the rows that must rebuild its nodes.
 */
public final class Sifting {
  /** Some rows: the levels that they change, and all that they touch. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Shape(int[] changed, int[] touched, double share) {}

  /** A level is moved no further once the cost has grown by this factor. */
  private static final double HOPELESS = 1.25;

  /** What a level costs that no row passes through. */
  private static final double BASE = 0.1;

  /** A pass that leaves less than this share of the cost is worth another. */
  private static final double PROMISING = 0.85;

  private static final int LONGEST_RUN = 4;

  /** Up to this many nodes and edges, a wholly new order is cheap to try. */
  private static final int SMALL = 100_000;

  private static final int MAX_SWELLING = 20;

  private final Diagrams diagrams;
  private final List<Shape> shapes;
  private final int[] roots;
  private Layer[] layers;
  private int pinned;

  /** Copies the sets, which must not be empty. */
  public Sifting(Diagrams diagrams, int[] sets, int levels, List<Shape> shapes) {
    this.diagrams = diagrams;
    this.shapes = shapes;
    this.layers = new Layer[levels];
    Map<Integer, Integer> numbers = new LinkedHashMap<>();
    this.roots = Arrays.stream(sets).map(set -> numberIn(numbers, set)).toArray();
    Map<Integer, Integer> here = numbers;
    for (int level = 0; level < levels; level++) {
      Map<Integer, Integer> below = new LinkedHashMap<>();
      layers[level] = new Layer(level);
      for (int node : here.keySet()) {
        int[] page = diagrams.nodes.page(node);
        for (int i = first(node), end = end(page, i); i < end; i += 2) {
          layers[level].add(page[i], numberIn(below, page[i + 1]));
        }
        layers[level].finish();
      }
      here = below;
    }
  }

  private static int numberIn(Map<Integer, Integer> numbers, int node) {
    return numbers.computeIfAbsent(node, fresh -> numbers.size());
  }

  /** Puts these levels at the top, where they then stay. */
  public void pin(int[] origins) {
    arrange(origins, Long.MAX_VALUE);
    pinned += origins.length;
  }

  /** Tries an order and its reverse as fresh starts, unless the sets are large. */
  public void startFrom(int[] origins) {
    if (size() > SMALL) {
      return;
    }
    improve(1);
    int[] reversed =
        IntStream.range(0, origins.length).map(i -> origins[origins.length - 1 - i]).toArray();
    for (int[] order : List.of(origins, reversed)) {
      Layer[] best = layers.clone();
      double least = cost();
      boolean fits = arrange(order, MAX_SWELLING * size());
      if (fits) {
        improve(1);
      }
      layers = fits && cost() < least ? layers : best;
    }
  }

  /** Moves single levels and then runs of them, for about so much work, but once at least. */
  public void improveWithin(long effort) {
    long end = diagrams.work() + effort;
    int run = 1;
    do {
      run = improve(run) < PROMISING ? 1 : run + 1;
    } while (run <= LONGEST_RUN && diagrams.work() < end);
  }

  /** Moves each run of so many levels once. Returns the cost after as a share of that before. */
  private double improve(int run) {
    double before = cost();
    Layer[] bySize = layers.clone();
    Arrays.sort(bySize, Comparator.comparingInt(Layer::size).reversed());
    for (Layer layer : bySize) {
      int home = levelOf(layer.origin);
      if (home >= pinned && home + run <= layers.length) {
        place(home, run);
      }
    }
    return cost() / before;
  }

  /** Puts these levels below the pinned ones, and says whether the size stayed within a limit. */
  private boolean arrange(int[] origins, long maxSize) {
    int next = pinned;
    for (int origin : origins) {
      if (levelOf(origin) >= pinned) {
        for (int level = levelOf(origin); level > next; level--) {
          swap(level - 1);
          if (size() > maxSize) {
            return false;
          }
        }
        next++;
      }
    }
    return true;
  }

  private long size() {
    return Arrays.stream(layers).mapToLong(Layer::size).sum();
  }

  private int levelOf(int origin) {
    int level = 0;
    while (layers[level].origin != origin) {
      level++;
    }
    return level;
  }

  private void place(int home, int run) {
    Layer[] start = layers;
    Layer[] best = layers;
    double least = cost();
    for (int step : new int[] {-1, 1}) {
      layers = start.clone();
      double cost = least;
      for (int at = home;
          at + step >= pinned && at + step + run <= layers.length && cost < least * HOPELESS;
          at += step) {
        for (int i = 0; i < run; i++) {
          swap(step < 0 ? at - 1 + i : at + run - 1 - i);
        }
        cost = cost();
        if (cost < least) {
          least = cost;
          best = layers.clone();
        }
      }
    }
    layers = best;
  }

  private void swap(int upper) {
    Layer.swap(layers, upper);
    diagrams.results.asked += (layers[upper].size() + layers[upper + 1].size()) / 2;
  }

  public double cost() {
    int[] levelOf = new int[layers.length];
    for (int level = 0; level < layers.length; level++) {
      levelOf[layers[level].origin] = level;
    }
    double[] joining = new double[layers.length + 1];
    for (Shape shape : shapes) {
      int top = layers.length;
      int bottom = 0;
      for (int origin : shape.changed()) {
        top = Math.min(top, levelOf[origin]);
      }
      for (int origin : shape.touched()) {
        bottom = Math.max(bottom, levelOf[origin]);
      }
      joining[top] += shape.share();
      joining[bottom + 1] -= shape.share();
    }
    double cost = 0;
    double passing = BASE;
    for (int level = 0; level < layers.length; level++) {
      passing += joining[level];
      cost += passing * layers[level].size();
    }
    return cost;
  }

  /** Returns, for each new level, the old one. */
  public int[] order() {
    return Arrays.stream(layers).mapToInt(layer -> layer.origin).toArray();
  }

  /** Returns the sets, in the new order of the levels. */
  public int[] sets() {
    int[] below = {Diagrams.END};
    for (int level = layers.length - 1; level >= 0; level--) {
      Layer layer = layers[level];
      int[] made = new int[layer.nodes];
      for (int node = 0; node < made.length; node++) {
        int start = diagrams.nodes.begin();
        for (int i = layer.starts[node]; i < layer.starts[node + 1]; i++) {
          diagrams.nodes.add(high(layer.edges[i]), below[low(layer.edges[i])]);
        }
        made[node] = diagrams.nodes.finish(start);
      }
      below = made;
    }
    int[] top = below;
    return Arrays.stream(roots).map(root -> top[root]).toArray();
  }
}

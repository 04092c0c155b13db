package dev.podrace.explorer.internal.diagram;

import static dev.podrace.explorer.internal.state.Pairs.high;
import static dev.podrace.explorer.internal.state.Pairs.low;
import static dev.podrace.explorer.internal.state.Pairs.pair;

import dev.podrace.explorer.internal.state.HashTables;
import java.util.Arrays;

/** The nodes of one level, apart from their store, so that levels can change places. */
final class Layer {
  /** The level that its values had at first. */
  final int origin;

  /** For each node its first edge, and then the end of the last. */
  int[] starts = new int[4];

  /** Each is a value above a node of the next layer. */
  long[] edges = new long[4];

  int nodes;
  private int length;

  Layer(int origin) {
    this.origin = origin;
  }

  int size() {
    return nodes + length;
  }

  void add(int value, int child) {
    if (length == edges.length) {
      edges = Arrays.copyOf(edges, 2 * length);
    }
    edges[length++] = pair(value, child);
  }

  /** Ends a node, and returns its number. */
  int finish() {
    if (nodes + 2 > starts.length) {
      starts = Arrays.copyOf(starts, 2 * starts.length);
    }
    starts[++nodes] = length;
    return nodes - 1;
  }

  /** Swaps a layer with the next. Layers never change, and the upper nodes keep their numbers. */
  static void swap(Layer[] layers, int level) {
    Layer upper = layers[level];
    Layer lower = layers[level + 1];
    Layer raised = new Layer(lower.origin);
    Layer lowered = new Layer(upper.origin);
    long[] table = new long[64];
    // For each way through both layers: its lower value above its index, and the edge that it
    // gives.
    long[] order = new long[16];
    long[] ways = new long[16];
    for (int node = 0; node < upper.nodes; node++) {
      int count = 0;
      for (int i = upper.starts[node]; i < upper.starts[node + 1]; i++) {
        int child = low(upper.edges[i]);
        for (int j = lower.starts[child]; j < lower.starts[child + 1]; j++) {
          if (count == order.length) {
            order = Arrays.copyOf(order, 2 * count);
            ways = Arrays.copyOf(ways, 2 * count);
          }
          order[count] = pair(high(lower.edges[j]), count);
          ways[count++] = pair(high(upper.edges[i]), low(lower.edges[j]));
        }
      }
      Arrays.sort(order, 0, count);
      for (int at = 0; at < count; ) {
        int value = high(order[at]);
        for (; at < count && high(order[at]) == value; at++) {
          long way = ways[low(order[at])];
          lowered.add(high(way), low(way));
        }
        raised.add(value, lowered.finishUnlessIn(table));
        table = lowered.nodes * 2 > table.length ? HashTables.doubled(table) : table;
      }
      raised.finish();
    }
    layers[level] = raised;
    layers[level + 1] = lowered;
  }

  /** An entry of the table is a node's hash above its number plus 1. */
  private int finishUnlessIn(long[] table) {
    int start = starts[nodes];
    long mixed = 0;
    for (int i = start; i < length; i++) {
      mixed = (mixed ^ mixed >>> 32) * 0x9E3779B97F4A7C15L + edges[i];
    }
    int hash = high((mixed ^ mixed >>> 29) * 0xD6E8FEB86659FD93L);
    int at = hash & (table.length - 1);
    for (; table[at] != 0; at = (at + 1) & (table.length - 1)) {
      int node = low(table[at]) - 1;
      if (high(table[at]) == hash
          && Arrays.equals(edges, starts[node], starts[node + 1], edges, start, length)) {
        length = start;
        return node;
      }
    }
    table[at] = pair(hash, nodes + 1);
    return finish();
  }
}

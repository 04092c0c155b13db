package dev.podrace.explorer.internal.search;

import dev.podrace.explorer.internal.state.IntList;
import dev.podrace.explorer.internal.state.StateStore;
import java.util.Arrays;

/**
 * What the search has found: the states, a shortest way to each, and the edges. One thread makes
 * room, and then several may fill it.
 */
public final class StateGraph implements Edges {
  // An edge's label is one byte: two flags, and the id of the fair actor that writes.
  public static final int OTHERS_MOVE = 1 << 6;
  public static final int DISTURBED = 1 << 7;

  /** The id in a label that stands for itself and for all higher ones. */
  public static final int LATE_MOVER = OTHERS_MOVE - 1;

  private static final int LABEL_CHUNK_BITS = 13;
  private static final int LABEL_CHUNK_MASK = (1 << LABEL_CHUNK_BITS) - 1;

  public final StateStore store;

  private final boolean keepsDisturbedEdges;

  // For each block, its first state and its first newcomer. That is enough to find a parent again.
  private final IntList blockStarts = new IntList();
  private final IntList blockNewcomers = new IntList();

  private boolean hasEdges = true;
  private IntList edgeEnds = new IntList();
  private IntList targets = new IntList();
  private byte[][] labels = new byte[4][];
  private int labelChunks;

  /** A disturbed edge is in no cycle, so a search for cycles need not keep it. */
  StateGraph(StateStore store, boolean keepsDisturbedEdges) {
    this.store = store;
    this.keepsDisturbedEdges = keepsDisturbedEdges;
  }

  static int label(int mover, boolean othersMove, boolean disturbed) {
    return disturbed ? DISTURBED : Math.min(mover, LATE_MOVER) | (othersMove ? OTHERS_MOVE : 0);
  }

  public boolean hasEdges() {
    return hasEdges;
  }

  /** Frees the edges, and takes no more. */
  void dropEdges() {
    hasEdges = false;
    edgeEnds = new IntList();
    targets = new IntList();
    labels = new byte[0][];
  }

  public long bytes() {
    return store.bytes()
        + (long) Integer.BYTES * edgeEnds.size()
        + (Integer.BYTES + 1L) * targets.size();
  }

  /** Goes from the last edge to the first, so that a stack gives them back in order. */
  @Override
  public void leave(int state, Sink sink) {
    int first = firstEdge(state);
    for (int edge = endOfEdges(state) - 1; edge >= first; edge--) {
      sink.accept(target(edge), labelOf(edge));
    }
  }

  boolean keepsDisturbedEdges() {
    return keepsDisturbedEdges;
  }

  /** Makes room for a block's newcomers, and returns the number of the first. */
  int extendStates(int blockStart, int count) {
    blockStarts.add(blockStart);
    blockNewcomers.add(store.size());
    return store.extend(count);
  }

  /** Makes room for the edges of the next states, and returns the number of the first edge. */
  int extendEdges(int states, int edges) {
    int first = targets.size();
    edgeEnds.extend(states);
    targets.extend(edges);
    while ((long) labelChunks << LABEL_CHUNK_BITS < targets.size()) {
      if (labelChunks == labels.length) {
        labels = Arrays.copyOf(labels, 2 * labelChunks);
      }
      labels[labelChunks++] = new byte[LABEL_CHUNK_MASK + 1];
    }
    return first;
  }

  void setEdge(int edge, int target, int label) {
    targets.set(edge, target);
    labels[edge >>> LABEL_CHUNK_BITS][edge & LABEL_CHUNK_MASK] = (byte) label;
  }

  void setEndOfEdges(int state, int end) {
    edgeEnds.set(state, end);
  }

  /** Gives the states that were never expanded no edges, and returns the first of them. */
  public int closeOff() {
    int explored = edgeEnds.size();
    while (edgeEnds.size() < store.size()) {
      edgeEnds.add(targets.size());
    }
    return explored;
  }

  int labelOf(int edge) {
    return labels[edge >>> LABEL_CHUNK_BITS][edge & LABEL_CHUNK_MASK];
  }

  public boolean isDisturbed(int edge) {
    return (labelOf(edge) & DISTURBED) != 0;
  }

  public int firstEdge(int state) {
    return state == 0 ? 0 : edgeEnds.get(state - 1);
  }

  public int endOfEdges(int state) {
    return edgeEnds.get(state);
  }

  public int target(int edge) {
    return targets.get(edge);
  }

  /** Returns the first state of the block in which this one was found. */
  public int firstPossibleParent(int state) {
    int low = 0;
    for (int high = blockStarts.size(); high - low > 1; ) {
      int middle = (low + high) >>> 1;
      if (blockNewcomers.get(middle) <= state) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return blockStarts.get(low);
  }
}

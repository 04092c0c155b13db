package dev.podrace.explorer.internal.search;

/**
 * How a search shares out the heap. That changes its speed and how far it gets, but no result.
 *
 * @param recall the numbers that each thread's {@link Recall} keeps before it forgets
 * @param withEdges the bytes of states, index and edges beyond which the edges are dropped
 * @param besideSets the bytes of a plain search beyond which only one engine goes on
 * @param nodes the ints that the nodes of decision diagrams may take
 */
public record Memory(int recall, long withEdges, long besideSets, long nodes) {
  /** A recalled number costs up to 25 bytes, with its table and the room to grow. */
  private static final int BYTES_PER_NUMBER = 25;

  /** An int of a node, with its share of the index and of the results. */
  private static final int BYTES_PER_INT = 12;

  private static final int MAX_RECALL = 1 << 24;

  /** Gives a sixteenth of the heap to recall, and keeps edges until the graph has half. */
  public static Memory forThreads(int threads) {
    long heap = Runtime.getRuntime().maxMemory();
    return new Memory(
        (int) Math.min(MAX_RECALL, heap / 16 / BYTES_PER_NUMBER / threads),
        heap / 2,
        heap / 3,
        heap / 3 / BYTES_PER_INT);
  }
}

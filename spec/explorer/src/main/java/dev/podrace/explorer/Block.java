package dev.podrace.explorer;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The successors of some consecutive states. New ones are numbered in the order of their blocks,
 * and within a block in the order in which they were made, so the threads have no say in it.
 */
final class Block {
  static final int SIZE = 128;

  final Mailbox[] mailboxes;

  /** The first state that breaks a safety rule, or -1. Later states are not expanded. */
  int brokenState;

  @Nullable String brokenRule;
  int transitions;

  /** The numbers that the first newcomer and the first edge are to get. */
  int firstNewcomer;

  int firstEdge;

  private final StateGraph graph;
  private final int[] ends = new int[SIZE];

  /** For each successor, its edge's label above its shard. */
  private short[] routes = new short[SIZE];

  private int first;
  private int count;
  private int disturbed;

  Block(StateGraph graph) {
    this.graph = graph;
    this.mailboxes = new Mailbox[graph.store.shards.length];
    Arrays.setAll(mailboxes, shard -> new Mailbox());
  }

  void begin(int firstState) {
    first = firstState;
    count = 0;
    transitions = 0;
    disturbed = 0;
    brokenState = -1;
    brokenRule = null;
    for (Mailbox mailbox : mailboxes) {
      mailbox.count = 0;
    }
  }

  void addSuccessor(long[] packed, int label) {
    long hash = StateStore.hash(packed);
    int shard = graph.store.shardOf(hash);
    mailboxes[shard].add(Recall.high(hash), packed);
    if (transitions == routes.length) {
      routes = Arrays.copyOf(routes, 2 * transitions);
    }
    routes[transitions++] = (short) (label << Byte.SIZE | shard);
    disturbed += label / StateGraph.DISTURBED;
  }

  void finishState() {
    ends[count++] = transitions;
  }

  /** Ends the block at the state at hand. */
  void breakOff(String rule) {
    brokenRule = rule;
    brokenState = first + count;
  }

  int states() {
    return count;
  }

  /** Counts the successors that are new, once the shards have sifted them. */
  int newcomers() {
    int sum = 0;
    for (Mailbox mailbox : mailboxes) {
      sum += mailbox.newcomers;
    }
    return sum;
  }

  int edges() {
    return graph.keepsDisturbedEdges() ? transitions : transitions - disturbed;
  }

  void admitNewcomers() {
    int[] taken = new int[mailboxes.length];
    int next = firstNewcomer;
    int parent = 0;
    for (int i = 0; i < transitions; i++) {
      int shard = routes[i] & (StateStore.MAX_SHARDS - 1);
      int finding = mailboxes[shard].findings[taken[shard]++];
      if (Shard.isFirstMeeting(finding)) {
        while (parent < count && ends[parent] <= i) {
          parent++;
        }
        graph.store.shards[shard].admit(finding, next);
        graph.setParent(next++, first + parent);
      }
    }
  }

  /** Needs every block of the batch to have admitted its newcomers. */
  void recordEdges() {
    int[] taken = new int[mailboxes.length];
    int edge = firstEdge;
    int i = 0;
    for (int state = 0; state < count; state++) {
      for (; i < ends[state]; i++) {
        int shard = routes[i] & (StateStore.MAX_SHARDS - 1);
        int label = routes[i] >> Byte.SIZE;
        int finding = mailboxes[shard].findings[taken[shard]++];
        if ((label & StateGraph.DISTURBED) == 0 || graph.keepsDisturbedEdges()) {
          graph.setEdge(edge++, graph.store.shards[shard].numberOf(finding), label);
        }
      }
      graph.setEndOfEdges(first + state, edge);
    }
  }
}

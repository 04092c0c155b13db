package dev.podrace.explorer.internal.search;

import dev.podrace.explorer.internal.state.Mailbox;
import dev.podrace.explorer.internal.state.Pairs;
import dev.podrace.explorer.internal.state.Shard;
import dev.podrace.explorer.internal.state.StateStore;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The successors of some consecutive states. New ones are numbered in the order of their blocks,
 * and within a block in the order in which they were made, so the threads have no say in it.
 */
public final class Block {
  public static final int SIZE = 128;

  final Mailbox[] mailboxes;

  /** The first state that breaks a safety rule, or -1. Later states are not expanded. */
  int brokenState;

  @Nullable String brokenRule;
  int transitions;

  /** The numbers that the first newcomer and the first edge are to get. */
  int firstNewcomer;

  int firstEdge;

  private final StateGraph graph;
  private final StateStore store;
  private final int[] ends = new int[SIZE];

  /** For each successor, its edge's label above its shard. */
  private short[] routes = new short[SIZE];

  private int[] findings = new int[SIZE];
  private int[] firstMeetings = new int[SIZE];

  int first;
  private int count;
  private int disturbed;

  Block(StateGraph graph) {
    this.graph = graph;
    this.store = graph.store;
    this.mailboxes = new Mailbox[store.shards.length];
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
    int shard = store.shardOf(hash);
    mailboxes[shard].add(transitions, Pairs.high(hash), packed, store);
    if (transitions == routes.length) {
      routes = Arrays.copyOf(routes, 2 * transitions);
      findings = new int[routes.length];
      firstMeetings = new int[routes.length];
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
    // Gathered first, because no branch could be predicted that picks them out.
    int newcomers = 0;
    for (Mailbox mailbox : mailboxes) {
      for (int i = 0; i < mailbox.count; i++) {
        findings[mailbox.indices[i]] = mailbox.findings[i];
      }
    }
    for (int i = 0; i < transitions; i++) {
      firstMeetings[newcomers] = i;
      newcomers += Shard.firstMeetings(findings[i]);
    }
    for (int n = 0; n < newcomers; n++) {
      int i = firstMeetings[n];
      shardOf(i).admit(findings[i], firstNewcomer + n);
    }
  }

  /** Needs every block of the batch to have admitted its newcomers. */
  void recordEdges() {
    int edge = firstEdge;
    int i = 0;
    for (int state = 0; state < count; state++) {
      for (; i < ends[state]; i++) {
        int label = routes[i] >> Byte.SIZE;
        if ((label & StateGraph.DISTURBED) == 0 || graph.keepsDisturbedEdges()) {
          graph.setEdge(edge++, shardOf(i).numberOf(findings[i]), label);
        }
      }
      graph.setEndOfEdges(first + state, edge);
    }
  }

  private Shard shardOf(int successor) {
    return store.shards[routes[successor] & (StateStore.MAX_SHARDS - 1)];
  }
}

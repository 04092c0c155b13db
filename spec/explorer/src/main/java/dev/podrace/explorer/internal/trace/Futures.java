package dev.podrace.explorer.internal.trace;

import dev.podrace.explorer.internal.liveness.StrongComponents;
import dev.podrace.explorer.internal.replay.Program;
import dev.podrace.explorer.internal.search.StateGraph;
import dev.podrace.explorer.internal.state.Numbering;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives each state a node: the set of changes that can be seen next from it, each with the node
 * that follows, and of the ways to rest. Components come successors first, so equal sets are equal
 * futures.
 */
public final class Futures {
  /** A change that leads on to a node, or with no node a way to rest. */
  public record Item(int told, int node) {
    public boolean isRest() {
      return node < 0;
    }
  }

  private final Program program;
  private final StateGraph graph;
  private final int[] visibleIn;
  private final int[] toldIn;
  private final int explored;
  private final int[] nodeOfState;
  private final BitSet resting = new BitSet();
  private final Numbering<Item> items = new Numbering<>();

  /** Each node's items by number, sorted. A buffer is an array that compares by value. */
  private final Numbering<IntBuffer> nodes = new Numbering<>();

  /** Many states have the same successors, whose union is then made once. */
  private final Map<List<Set<Integer>>, Integer> unions = new HashMap<>();

  public Futures(Program program, StateGraph graph, int[] visibleIn, int[] toldIn) {
    this.program = program;
    this.graph = graph;
    this.visibleIn = visibleIn;
    this.toldIn = toldIn;
    this.explored = graph.closeOff();
    this.nodeOfState = new int[toldIn.length];
    Arrays.fill(nodeOfState, -1);
    StrongComponents.forEach(graph, this::close);
    unions.clear();
  }

  public int nodeOf(int state) {
    return nodeOfState[state];
  }

  /** Says whether only a disturbance leads out of the state's component. */
  public boolean restsIn(int state) {
    return resting.get(state);
  }

  public List<Item> itemsOf(int node) {
    return Arrays.stream(nodes.get(node).array()).mapToObj(items::get).toList();
  }

  private void close(int[] members) {
    Set<Integer> own = new HashSet<>();
    Set<Integer> unseen = new HashSet<>();
    boolean rests = members[0] < explored;
    for (int state : members) {
      for (int edge = graph.firstEdge(state); edge < graph.endOfEdges(state); edge++) {
        int target = graph.target(edge);
        boolean seen = visibleIn[target] != visibleIn[state];
        int node = nodeOfState[target];
        if (node < 0 && seen) {
          throw program.unfit("what the observer sees can change for ever");
        } else if (node >= 0) {
          rests &= graph.isDisturbed(edge);
          (seen ? own : unseen).add(seen ? items.numberOf(new Item(toldIn[target], node)) : node);
        }
      }
    }
    for (int i = 0; rests && i < members.length; i++) {
      resting.set(members[i]);
      own.add(items.numberOf(new Item(toldIn[members[i]], -1)));
    }
    int node =
        own.isEmpty() && unseen.size() == 1
            ? unseen.iterator().next()
            : unions.computeIfAbsent(List.of(own, unseen), any -> union(own, unseen));
    for (int state : members) {
      nodeOfState[state] = node;
    }
  }

  private int union(Set<Integer> own, Set<Integer> unseen) {
    BitSet all = new BitSet();
    own.forEach(all::set);
    unseen.forEach(node -> Arrays.stream(nodes.get(node).array()).forEach(all::set));
    return nodes.numberOf(IntBuffer.wrap(all.stream().toArray()));
  }
}

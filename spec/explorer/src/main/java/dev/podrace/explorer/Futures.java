package dev.podrace.explorer;

import java.nio.IntBuffer;
import java.util.ArrayList;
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
final class Futures {
  /** A change that leads on to a node, or with no node a way to rest. */
  record Item(int told, int node) {
    boolean isRest() {
      return node < 0;
    }
  }

  private final StateGraph graph;
  private final int[] visibleIn;
  private final int[] toldIn;
  private final int explored;
  private final int[] nodeOfState;
  private final BitSet resting = new BitSet();
  private final List<Item> items = new ArrayList<>();
  private final Map<Item, Integer> itemNumbers = new HashMap<>();

  /** Each node's items by number, sorted. A buffer is an array that compares by value. */
  private final List<IntBuffer> nodes = new ArrayList<>();

  private final Map<IntBuffer, Integer> nodeNumbers = new HashMap<>();

  /** Many states have the same successors, whose union is then made once. */
  private final Map<List<Set<Integer>>, Integer> unions = new HashMap<>();

  Futures(StateGraph graph, int[] visibleIn, int[] toldIn) {
    this.graph = graph;
    this.visibleIn = visibleIn;
    this.toldIn = toldIn;
    this.explored = graph.closeOff();
    this.nodeOfState = new int[toldIn.length];
    Arrays.fill(nodeOfState, -1);
    StrongComponents.forEach(graph, this::close);
    unions.clear();
  }

  int nodeOf(int state) {
    return nodeOfState[state];
  }

  /** Says whether only a disturbance leads out of the state's component. */
  boolean restsIn(int state) {
    return resting.get(state);
  }

  List<Item> itemsOf(int node) {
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
          throw new ModelException("what the observer sees can change for ever");
        } else if (node >= 0) {
          rests &= graph.isDisturbed(edge);
          (seen ? own : unseen).add(seen ? numberOf(new Item(toldIn[target], node)) : node);
        }
      }
    }
    for (int i = 0; rests && i < members.length; i++) {
      resting.set(members[i]);
      own.add(numberOf(new Item(toldIn[members[i]], -1)));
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
    return nodeNumbers.computeIfAbsent(
        IntBuffer.wrap(all.stream().toArray()),
        node -> {
          nodes.add(node);
          return nodes.size() - 1;
        });
  }

  private int numberOf(Item item) {
    return itemNumbers.computeIfAbsent(
        item,
        any -> {
          items.add(item);
          return items.size() - 1;
        });
  }
}

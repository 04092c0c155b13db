package dev.podrace.explorer;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a weakly fair run that breaks a liveness rule. A strong component holds such a run if
 * every fair actor moves on one of its edges or is at rest in one of its states.
 */
final class Liveness {
  /** A fair component, and its state nearest to the start in which the property is false. */
  @SuppressWarnings("ArrayRecordComponent") // May be millions long, and is never compared.
  record Violation(Property property, int state, int[] component) {}

  /** An actor that only its rank keeps from ending a loop that breaks a rule, if there is one. */
  @Nullable Actor heldBack;

  private final List<Actor> actors;
  private final StateGraph graph;
  private final Expander expander;
  private final Edges edges;
  private @Nullable Violation nearest;

  Liveness(Model model, StateGraph graph, boolean lazyReads, Memory memory) {
    this.actors = model.fairActors;
    this.graph = graph;
    this.expander = new Expander(model, graph.store, lazyReads, memory);
    this.edges = graph.hasEdges() ? graph : Edges.recomputed(graph.store, expander);
  }

  @Nullable Violation find(List<Property> properties) {
    List<Property> settling = ofKind(properties, Property.Kind.EVENTUALLY_ALWAYS);
    if (!settling.isEmpty()) {
      StrongComponents.forEachMaybeFair(
          graph.store.size(), edges, state -> true, component -> judge(component, settling));
    }
    for (Property recurring : ofKind(properties, Property.Kind.ALWAYS_EVENTUALLY)) {
      StrongComponents.forEachMaybeFair(
          graph.store.size(),
          edges,
          state -> !recurring.holdsIn(graph.store.vectorOf(state)),
          component -> judge(component, List.of(recurring)));
    }
    return nearest;
  }

  private void judge(int[] component, List<Property> properties) {
    for (int state : component) {
      if (nearest != null && nearest.state() <= state) {
        return;
      }
      int[] vector = graph.store.vectorOf(state);
      for (Property property : properties) {
        if (!property.holdsIn(vector)) {
          if (isFair(component)) {
            nearest = new Violation(property, state, component);
          }
          return;
        }
      }
    }
  }

  private boolean isFair(int[] component) {
    BitSet starved = null;
    BitSet moved = new BitSet();
    BitSet outranked = new BitSet();
    for (int state : component) {
      expander.expand(
          state,
          (successor, label) -> {
            if (label != StateGraph.DISTURBED
                && Arrays.binarySearch(component, graph.store.numberOf(successor)) >= 0) {
              moved.or(expander.currentMovers());
            }
          });
      if (starved == null) {
        starved = expander.writers();
      }
      starved.and(expander.writers());
      starved.andNot(moved);
      if (starved.isEmpty()) {
        return true;
      }
      starved.stream().filter(i -> expander.isHeldBack(actors.get(i))).forEach(outranked::set);
    }
    if (starved != null && starved.stream().allMatch(outranked::get)) {
      heldBack = actors.get(starved.nextSetBit(0));
    }
    return false;
  }

  private static List<Property> ofKind(List<Property> properties, Property.Kind kind) {
    return properties.stream().filter(property -> property.kind() == kind).toList();
  }
}

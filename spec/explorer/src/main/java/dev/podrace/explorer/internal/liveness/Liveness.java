package dev.podrace.explorer.internal.liveness;

import dev.podrace.explorer.internal.replay.Agent;
import dev.podrace.explorer.internal.replay.Program;
import dev.podrace.explorer.internal.replay.Property;
import dev.podrace.explorer.internal.search.Edges;
import dev.podrace.explorer.internal.search.Expander;
import dev.podrace.explorer.internal.search.Memory;
import dev.podrace.explorer.internal.search.StateGraph;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a weakly fair run that breaks a liveness rule. A strong component holds such a run if
 * every fair actor moves on one of its edges or is at rest in one of its states.
 */
public final class Liveness {
  /** A fair component, and its state nearest to the start in which the property is false. */
  @SuppressWarnings("ArrayRecordComponent") // May be millions long, and is never compared.
  public record Violation(Property property, int state, int[] component) {}

  /** An actor that only its rank keeps from ending a loop that breaks a rule, if there is one. */
  public @Nullable Agent heldBack;

  private final Program program;
  private final StateGraph graph;
  private final Expander expander;
  private final Edges edges;
  private @Nullable Violation nearest;

  public Liveness(Program program, StateGraph graph, boolean lazyReads, Memory memory) {
    this.program = program;
    this.graph = graph;
    this.expander = new Expander(program, graph.store, lazyReads, memory);
    this.edges = graph.hasEdges() ? graph : Edges.recomputed(graph.store, expander);
  }

  public @Nullable Violation find(List<Property> properties) {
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
      StateVector vector = graph.store.vectorOf(state);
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
      among(starved).filter(expander::isHeldBack).forEach(actor -> outranked.set(actor.id));
    }
    if (starved != null && starved.stream().allMatch(outranked::get)) {
      heldBack = among(starved).findFirst().orElseThrow();
    }
    return false;
  }

  private Stream<Agent> among(BitSet ids) {
    return program.fairActors().stream().filter(actor -> ids.get(actor.id));
  }

  private static List<Property> ofKind(List<Property> properties, Property.Kind kind) {
    return properties.stream().filter(property -> property.kind() == kind).toList();
  }
}

package dev.podrace.explorer;

import java.util.Arrays;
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

  private final StateGraph graph;
  private final Expander expander;
  private final long everyActor;
  private @Nullable Violation nearest;

  Liveness(Model model, StateGraph graph, boolean lazyReads) {
    this.graph = graph;
    this.expander = new Expander(model, graph.store, lazyReads);
    this.everyActor = model.fairActors.stream().mapToLong(actor -> actor.bit).sum();
  }

  @Nullable Violation find(List<Property> properties) {
    List<Property> settling = ofKind(properties, Property.Kind.EVENTUALLY_ALWAYS);
    if (!settling.isEmpty()) {
      StrongComponents.forEachMaybeFair(
          graph, state -> true, component -> judge(component, settling));
    }
    for (Property recurring : ofKind(properties, Property.Kind.ALWAYS_EVENTUALLY)) {
      StrongComponents.forEachMaybeFair(
          graph,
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
    long[] served = {0};
    for (int i = 0; i < component.length && served[0] != everyActor; i++) {
      long atRest =
          expander.expand(
              component[i],
              (successor, moved, disturbed) -> {
                if (!disturbed
                    && Arrays.binarySearch(component, graph.store.numberOf(successor)) >= 0) {
                  served[0] |= moved;
                }
              });
      served[0] |= atRest;
    }
    return served[0] == everyActor;
  }

  private static List<Property> ofKind(List<Property> properties, Property.Kind kind) {
    return properties.stream().filter(property -> property.kind() == kind).toList();
  }
}

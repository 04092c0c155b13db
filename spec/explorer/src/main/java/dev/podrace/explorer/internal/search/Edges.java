package dev.podrace.explorer.internal.search;

import dev.podrace.explorer.internal.state.StateStore;

/** The edges of a finished search, whether they were stored or are worked out again. */
public interface Edges {
  interface Sink {
    /** Takes an edge with its {@linkplain StateGraph#label label}. */
    void accept(int target, int label);
  }

  void leave(int state, Sink sink);

  /** Expands each state again. That is slow, but needs no memory. */
  static Edges recomputed(StateStore store, Expander expander) {
    return (state, sink) ->
        expander.expand(
            state,
            (successor, label) -> {
              if (label != StateGraph.DISTURBED) {
                sink.accept(store.numberOf(successor), label);
              }
            });
  }
}

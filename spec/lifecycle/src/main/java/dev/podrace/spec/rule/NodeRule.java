package dev.podrace.spec.rule;

import dev.podrace.explorer.State;
import dev.podrace.spec.world.ExploredNode;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;

/** A rule, and what adds it to a node's model under a given name. */
record NodeRule(Rule rule, BiConsumer<ExploredNode, String> check) {
  /** A safety rule that can be judged on each state by itself. */
  static NodeRule invariant(Rule rule, BiPredicate<ExploredNode, State> holds) {
    return new NodeRule(
        rule, (node, id) -> node.model.always(id, state -> holds.test(node, state)));
  }

  /** A liveness rule about the state in which the node must come to rest. */
  static NodeRule inTheEnd(Rule rule, BiPredicate<ExploredNode, State> holds) {
    return new NodeRule(
        rule, (node, id) -> node.model.eventuallyAlways(id, state -> holds.test(node, state)));
  }
}

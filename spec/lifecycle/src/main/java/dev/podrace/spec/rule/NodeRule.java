package dev.podrace.spec.rule;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.State;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Facts;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** A rule, and what adds it to a node's model under a given name. */
record NodeRule(Rule rule, BiConsumer<ExploredNode, String> check) {
  /** A safety rule that can be judged on each state by itself. */
  static NodeRule invariant(Rule rule, BiPredicate<ExploredNode, State> holds) {
    return new NodeRule(
        rule, (node, id) -> node.model.always(id, state -> holds.test(node, state)));
  }

  /**
   * A safety rule that forbids some of the kubelet's calls, judged in the state just before each.
   */
  static NodeRule neverCalls(Rule rule, Predicate<Call> calls, BiPredicate<Facts, Call> forbidden) {
    return new NodeRule(
        rule,
        (node, id) ->
            node.model.never(
                id,
                calls,
                (event, before) ->
                    node.isKubelet(event.actor())
                        && forbidden.test(new Facts(node, before), event.call())));
  }

  /** A liveness rule about the state in which the node must come to rest. */
  static NodeRule inTheEnd(Rule rule, BiPredicate<ExploredNode, State> holds) {
    return new NodeRule(
        rule, (node, id) -> node.model.eventuallyAlways(id, state -> holds.test(node, state)));
  }
}

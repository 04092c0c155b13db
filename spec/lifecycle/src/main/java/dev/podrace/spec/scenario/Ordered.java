package dev.podrace.spec.scenario;

import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.Scenario;
import dev.podrace.spec.world.World;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A scenario on one node, searched in some orders of steps only. */
public record Ordered(NodeScenario scenario, Order order) implements Scenario {
  @Override
  public World build(Effort effort) {
    return order.narrow(scenario.build(effort));
  }

  /** Returns a scenario with its node changed, or nothing if it is not about one node. */
  public static Optional<Scenario> changing(Scenario any, UnaryOperator<NodeScenario> change) {
    if (any instanceof Ordered ordered) {
      return Optional.of(new Ordered(change.apply(ordered.scenario), ordered.order));
    }
    return any instanceof NodeScenario node ? Optional.of(change.apply(node)) : Optional.empty();
  }
}

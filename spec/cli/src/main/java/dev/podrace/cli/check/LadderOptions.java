package dev.podrace.cli.check;

import dev.podrace.cli.io.BadInput;
import dev.podrace.cli.io.Json;
import dev.podrace.spec.scenario.Ladder;
import dev.podrace.spec.scenario.Ladder.Rung;
import dev.podrace.spec.scenario.Order;
import java.util.EnumSet;
import org.jspecify.annotations.Nullable;

/** The command's words for the rungs of a {@link Ladder}. */
final class LadderOptions {
  static final String ORDER_LABEL = "calm|fixed|prompt|any";
  static final String ORDER_HELP =
      "The orders of steps to try for a pod, from the fewest to all (default: as many as fit in a"
          + " minute).";

  private LadderOptions() {}

  static @Nullable Order parse(@Nullable String order) {
    return order == null
        ? null
        : Json.constant(Order.class, order)
            .orElseThrow(
                () ->
                    new BadInput(
                        "--order must be one of " + ORDER_LABEL + ", but is '" + order + "'"));
  }

  /** Tells how to repeat a search, and how to go further. */
  static String advice(Rung rung) {
    String finer =
        EnumSet.range(rung.order(), Order.ANY).stream()
            .skip(1)
            .findFirst()
            .map(next -> ", or " + options(rung.budget(), next))
            .orElse("");
    return "searched with "
        + options(rung.budget(), rung.order())
        + "; to go further, give "
        + options(rung.budget() + 1, rung.order())
        + finer;
  }

  private static String options(int budget, Order order) {
    return "--budget " + budget + " --order " + Json.name(order);
  }
}

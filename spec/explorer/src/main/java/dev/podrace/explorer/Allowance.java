package dev.podrace.explorer;

import dev.podrace.explorer.internal.replay.Cost;

/** How often some disturbances and faults may happen in one run, taken together. */
public final class Allowance {
  final Cost.Limit limit;

  Allowance(Cost.Limit limit) {
    this.limit = limit;
  }
}

package dev.podrace.model.controlplane;

import dev.podrace.model.driver.Stage;
import java.util.List;

/**
 * A controller's passes. A driver must know them all.
 *
 * @param atStart those that run once when the controller starts, and whenever they are woken
 * @param onDemand those that run only when they are woken
 */
public record Wiring<P>(List<Stage<P>> atStart, List<Stage<P>> onDemand) {
  /** Copies the lists. */
  public Wiring {
    atStart = List.copyOf(atStart);
    onDemand = List.copyOf(onDemand);
  }
}

package dev.podrace.spec.world;

/** Pods, a cast of actors and budgets, under every rule that applies. */
@FunctionalInterface
public interface Scenario {
  /** Builds a model that has not been searched. */
  World build(Effort effort);
}

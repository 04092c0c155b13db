package dev.podrace.spec.world;

/** Puts a bug back, by decorating what the shipped passes are handed. */
@FunctionalInterface
public interface Substitute {
  /** Registers decorators on the node, and any state that they need. */
  void install(ExploredNode node);
}

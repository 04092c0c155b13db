package dev.podrace.model.component;

/** How components keep their operations atomic. Both kinds make the same decisions. */
public enum Concurrency {
  /** A monitor for each pod. */
  LOCKING,
  /** A compare-and-set loop for each pod, with no lock. */
  LOCK_FREE
}

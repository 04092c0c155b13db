package dev.podrace.model.component;

/** How components and the driver keep their operations atomic. Both kinds give the same replies. */
public enum Concurrency {
  /** Mutable tables, with a lock for the writers of each pod. Most readers take none. */
  LOCKING,
  /** Immutable values under compare-and-set, with no lock. */
  LOCK_FREE
}

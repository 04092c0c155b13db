package dev.podrace.model.component;

/**
 * How components and the driver keep their operations atomic. Both kinds give the same replies.
 *
 * <p>A pod's state lies in a cell of its own. Pods share only the directory of cells, which is
 * written when a pod comes or goes.
 */
public enum Concurrency {
  /**
   * Mutable tables, with a lock for the writers of each pod. Most readers take none.
   *
   * <p>The directory of cells, the address pool and the volume table are the JDK's maps and sets
   * under a monitor. A pass's mailbox is in a {@code ConcurrentHashMap}, and the driver uses the
   * JDK's thread pools.
   */
  LOCKING,
  /**
   * Immutable values under compare-and-set, with no lock.
   *
   * <p>Each cell, their directory, the address pool, the volume table and the health tracker is one
   * such value, and a pass's mailbox is in one of 128. The driver uses {@code
   * ConcurrentLinkedQueue} and {@code ConcurrentSkipListMap}, and its threads park when idle. If a
   * thread stalls between marking a pass as woken and queueing it, the next waker queues the pass.
   */
  LOCK_FREE
}

package dev.podrace.model.driver;

/** The right to one run of a pass. It is compared by identity. */
final class Ticket {
  /** Until this is set, whoever wakes the pass also gives the executor a task for the ticket. */
  volatile boolean submitted;
}

package dev.podrace.model.driver;

/** Runs the passes of one process, from its start to its end. */
public interface Driver<P> extends AutoCloseable {
  /** Returns the wake-ups to hand to the passes. */
  Wakeups<P> wakeups();

  /** Starts the periodic passes. */
  void start(P parts);

  /** Interrupts the passes, and waits until each has reached the end of its stage. */
  @Override
  void close();
}

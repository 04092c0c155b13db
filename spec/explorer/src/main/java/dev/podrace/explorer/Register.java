package dev.podrace.explorer;

/** A shared value. Each operation is one step. */
public interface Register<S> {
  /** Returns the value. */
  S get();

  /** Replaces the value. */
  void set(S value);

  /** Replaces the value if it equals {@code expected}, and says whether it did. */
  boolean compareAndSet(S expected, S value);
}

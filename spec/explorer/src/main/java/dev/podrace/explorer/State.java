package dev.podrace.explorer;

/** One global state, as rules see it. It does not show where the actors are in their passes. */
public interface State {
  /** Returns the value of a shared object or monitor. */
  <S> S get(Variable<S> variable);
}

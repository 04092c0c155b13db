package dev.podrace.model.component;

/** Shared state that can be read out as an immutable value, from which its factory restores it. */
public interface Component<S> {
  /** Returns the state as it was at one instant during the call. */
  S snapshot();
}

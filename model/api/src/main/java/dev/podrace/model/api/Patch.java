package dev.podrace.model.api;

/**
 * A change that the server makes to an object as it stands. One that a pass sends is a record,
 * since the explorer compares requests by value.
 */
@FunctionalInterface
public interface Patch<T> {
  /** Returns the changed object, or throws to refuse. It must be pure. */
  T applyTo(T current);
}

package dev.podrace.explorer;

import org.jspecify.annotations.Nullable;

/**
 * One step of a run. Besides calls on shared objects there are the methods "start" (a woken actor
 * begins its run), "wake", "restart" and "throw" (an exception escapes the pass).
 *
 * @param fault the name of the fault that struck this call, or null
 * @param writes whether it changed more than the actor's own position
 */
public record Step(Event event, @Nullable String fault, boolean writes, State after) {
  @Override
  public String toString() {
    Object outcome = event.failed() ? event.error() : event.reply();
    return event.actor() + ": " + event.call() + (outcome == null ? "" : " -> " + outcome);
  }
}

package dev.podrace.spec.world;

import dev.podrace.explorer.Call;
import dev.podrace.model.driver.Stage;
import java.time.Duration;
import java.util.function.Predicate;

/**
 * Shows rules how long the kubelet means to wait. The search has no clock, so a duration is a
 * symbol here: rules compare it with the spec's, and with those before it.
 */
public interface Waits {
  /** The name of the shared object. */
  String NAME = "waits";

  /** It keeps nothing: rules watch its calls. */
  Waits NONE = new Waits() {};

  /** The pass is to run when the duration is over. */
  default void begin(Stage<?> pass, Duration duration) {}

  /** The pass's timer is disarmed. */
  default void cancel(Stage<?> pass) {}

  /** Matches the beginning of a wait for a pass of this type. */
  static Predicate<Call> beginningFor(Class<?> pass) {
    return call ->
        call.target().equals(NAME)
            && call.method().equals("begin")
            && pass.isInstance(call.arguments().get(0));
  }

  /** Matches the cancellation of such a wait. */
  static Predicate<Call> cancelledFor(Class<?> pass) {
    return call ->
        call.target().equals(NAME)
            && call.method().equals("cancel")
            && pass.isInstance(call.arguments().get(0));
  }
}

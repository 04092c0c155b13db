package dev.podrace.model.controlplane;

import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import dev.podrace.model.port.PortException;
import java.time.Duration;
import java.util.function.Supplier;

/** What a pass does about a failed call: it runs again from the top, and looks afresh. */
public record Retry<P>(Wakeups<P> wakeups, Stage<P> pass) {
  private static final Duration DELAY = Duration.ofSeconds(1);

  /** Returns the next stage that {@code work} gives, or ends the run if one of its calls fails. */
  public Stage<P> orEnd(Supplier<Stage<P>> work) {
    try {
      return work.get();
    } catch (PortException e) {
      wakeups.wakeWithin(DELAY, pass);
      return Stage.done();
    }
  }

  /** Does the work, and returns {@link Stage#done}, so that one failing item holds up no other. */
  public Stage<P> attempt(Runnable work) {
    return orEnd(
        () -> {
          work.run();
          return Stage.done();
        });
  }

  /** An object that is gone needs nothing more. Every other failure reaches the caller. */
  public static void unlessGone(Runnable call) {
    try {
      call.run();
    } catch (PortException e) {
      if (e.kind() != PortException.Kind.NOT_FOUND) {
        throw e;
      }
    }
  }
}

package dev.podrace.model;

import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Notes the passes that are woken, and runs none. */
public final class Woken<P> implements Wakeups<P> {
  private final List<Stage<P>> passes = new ArrayList<>();

  /** Returns the passes that were woken since the last call. */
  public List<Stage<P>> take() {
    List<Stage<P>> taken = List.copyOf(passes);
    passes.clear();
    return taken;
  }

  @Override
  public void wake(Stage<P> pass) {
    passes.add(pass);
  }

  @Override
  public void wakeWithin(Duration delay, Stage<P> pass) {
    throw new AssertionError("no delay is expected");
  }

  @Override
  public void armTimer(Duration duration, Stage<P> pass) {
    throw new AssertionError("no timer is expected");
  }

  @Override
  public void cancelTimer(Stage<P> pass) {
    throw new AssertionError("no timer is expected");
  }
}

package dev.podrace.stress.node;

import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import dev.podrace.model.memory.HostParts;
import java.time.Duration;

/** A machine that does nothing by itself: a test ends processes and mounts when it chooses. */
public final class IdleHost implements Wakeups<HostParts> {
  @Override
  public void wake(Stage<HostParts> pass) {}

  @Override
  public void wakeWithin(Duration delay, Stage<HostParts> pass) {}

  @Override
  public void armTimer(Duration duration, Stage<HostParts> pass) {}

  @Override
  public void cancelTimer(Stage<HostParts> pass) {}
}

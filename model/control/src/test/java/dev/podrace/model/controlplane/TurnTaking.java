package dev.podrace.model.controlplane;

import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Runs woken passes one after another on the test's thread. Delays pass only when told to. */
public final class TurnTaking<P> implements Wakeups<P> {
  private final Set<Stage<P>> woken = new LinkedHashSet<>();
  private final Set<Stage<P>> delayed = new LinkedHashSet<>();

  public TurnTaking(List<Stage<P>> atStart) {
    woken.addAll(atStart);
  }

  /** Runs passes until none is woken. */
  public void settle(P parts) {
    while (!woken.isEmpty()) {
      Stage<P> stage = woken.iterator().next();
      woken.remove(stage);
      delayed.remove(stage);
      while (!(stage instanceof Stage.Done)) {
        stage = stage.run(parts);
      }
    }
  }

  /** Lets every delay run out, then settles. */
  public void tick(P parts) {
    woken.addAll(delayed);
    settle(parts);
  }

  @Override
  public void wake(Stage<P> pass) {
    woken.add(pass);
  }

  @Override
  public void wakeWithin(Duration delay, Stage<P> pass) {
    (delay.isZero() ? woken : delayed).add(pass);
  }

  @Override
  public void armTimer(Duration duration, Stage<P> pass) {
    throw new AssertionError("no neighbour arms a timer");
  }

  @Override
  public void cancelTimer(Stage<P> pass) {
    throw new AssertionError("no neighbour cancels a timer");
  }
}

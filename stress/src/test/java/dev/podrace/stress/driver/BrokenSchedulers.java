package dev.podrace.stress.driver;

import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;

/** Twins of the scheduler. Each is right on one thread, and has no clock. */
abstract class BrokenSchedulers implements Wakeups<Rig> {
  /** A wake-up that comes while the pass runs is dropped. */
  static final class ClearsAfterTheRun extends BrokenSchedulers {
    ClearsAfterTheRun(Rig rig) {
      super(rig);
    }

    @Override
    void run(Stage<Rig> pass) {
      pass.run(rig);
      queued.set(false);
    }
  }

  /** A wake-up that comes while the pass runs starts a second run. */
  static class ClearsBeforeTheRun extends BrokenSchedulers {
    ClearsBeforeTheRun(Rig rig) {
      super(rig);
    }

    @Override
    void run(Stage<Rig> pass) {
      queued.set(false);
      pass.run(rig);
    }
  }

  /** Every wake-up takes one monitor. */
  static final class TakesAMonitor extends ClearsBeforeTheRun {
    TakesAMonitor(Rig rig) {
      super(rig);
    }

    @Override
    public synchronized void wake(Stage<Rig> pass) {
      super.wake(pass);
    }
  }

  final Rig rig;
  final AtomicBoolean queued = new AtomicBoolean();

  private BrokenSchedulers(Rig rig) {
    this.rig = rig;
  }

  abstract void run(Stage<Rig> pass);

  /** Whoever finds the flag set relies on the thread that set it to queue the pass. */
  @Override
  public void wake(Stage<Rig> pass) {
    if (queued.compareAndSet(false, true)) {
      rig.execute(() -> run(pass));
    }
  }

  @Override
  public void wakeWithin(Duration delay, Stage<Rig> pass) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void armTimer(Duration duration, Stage<Rig> pass) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void cancelTimer(Stage<Rig> pass) {
    throw new UnsupportedOperationException();
  }
}

package dev.podrace.model.health;

import dev.podrace.model.health.Health.Pulse;

/** The two pulses, written under this object's monitor. */
final class LockingHealthTracker implements HealthTracker {
  private Pulse syncLoop;
  private volatile Pulse relist;

  LockingHealthTracker(Health health) {
    this.syncLoop = health.syncLoop();
    this.relist = health.relist();
  }

  @Override
  public synchronized void syncLoopRan() {
    syncLoop = Pulse.BEATING;
  }

  @Override
  public synchronized boolean relistRan() {
    boolean outage = !isRuntimeUp();
    relist = Pulse.BEATING;
    return outage;
  }

  @Override
  public synchronized void checkSyncLoop() {
    syncLoop = syncLoop.afterCheck();
  }

  @Override
  public synchronized void checkRelist() {
    relist = relist.afterCheck();
  }

  @Override
  public boolean isRuntimeUp() {
    return relist != Pulse.LAPSED;
  }

  @Override
  public synchronized Health snapshot() {
    return new Health(syncLoop, relist);
  }
}

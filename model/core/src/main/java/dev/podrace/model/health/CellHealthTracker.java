package dev.podrace.model.health;

import dev.podrace.model.cell.Cell;
import dev.podrace.model.health.Health.Pulse;

final class CellHealthTracker implements HealthTracker {
  private final Cell<Health> health;

  CellHealthTracker(Cell<Health> health) {
    this.health = health;
  }

  @Override
  public void syncLoopRan() {
    health.update(now -> new Health(Pulse.BEATING, now.relist()));
  }

  @Override
  public boolean relistRan() {
    return health
        .update(now -> new Health(now.syncLoop(), Pulse.BEATING))
        .became(Health::isRuntimeUp);
  }

  @Override
  public void checkSyncLoop() {
    health.update(now -> new Health(now.syncLoop().afterCheck(), now.relist()));
  }

  @Override
  public void checkRelist() {
    health.update(now -> new Health(now.syncLoop(), now.relist().afterCheck()));
  }

  @Override
  public boolean isRuntimeUp() {
    return health.get().isRuntimeUp();
  }

  @Override
  public Health snapshot() {
    return health.get();
  }
}

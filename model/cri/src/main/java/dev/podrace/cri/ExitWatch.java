package dev.podrace.cri;

import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.port.PortException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Tells of exits sooner than the relist would see them, since not every runtime streams events. It
 * only wakes the relist, so an exit that it misses costs time and nothing else.
 */
final class ExitWatch implements Runnable {
  static final Duration PERIOD = Duration.ofMillis(150);

  private final Inventory inventory;
  private final Runnable exited;
  private final Set<ContainerId> running = ConcurrentHashMap.newKeySet();

  ExitWatch(Inventory inventory, Runnable exited) {
    this.inventory = inventory;
    this.exited = exited;
  }

  void expectExitOf(ContainerId container) {
    running.add(container);
  }

  @Override
  public void run() {
    Set<ContainerId> gone = new HashSet<>(running);
    if (gone.isEmpty()) {
      return;
    }
    try {
      inventory.running().forEach(container -> gone.remove(container.id()));
    } catch (PortException e) {
      // The relist meets the same failure, and tells of whatever still runs afterwards.
    }
    if (running.removeAll(gone)) {
      exited.run();
    }
  }
}

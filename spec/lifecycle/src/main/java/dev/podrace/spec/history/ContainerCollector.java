package dev.podrace.spec.history;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.spec.world.ExploredNode;
import java.util.List;
import java.util.Optional;

/**
 * A real kubelet removes dead containers behind its workers' backs, and {@code lastState} goes with
 * them.
 */
final class ContainerCollector {
  private ContainerCollector() {}

  static void addTo(ExploredNode node) {
    ProcessHost engine = node.engine.proxy();

    node.model
        .actor(
            "container GC",
            () -> {
              List<ContainerInfo> all = engine.listContainers(Optional.empty());
              for (ContainerInfo dead :
                  Lists.without(all, each -> each.state() != ContainerInfo.State.EXITED)) {
                // It keeps the newest dead one of each name.
                if (all.stream()
                    .anyMatch(
                        newer ->
                            newer.name().equals(dead.name())
                                && newer.attempt() > dead.attempt()
                                && newer.state() == ContainerInfo.State.EXITED)) {
                  engine.removeContainer(dead.id());
                }
              }
            })
        .periodic()
        .atomic();
  }
}

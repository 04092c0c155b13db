package dev.podrace.spec.release;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.driver.Pass;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.loop.KubeletParts;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.PortException;
import dev.podrace.spec.world.SubstitutedNode;
import java.time.Duration;
import java.util.List;

/**
 * A real kubelet removes dead containers behind its workers' backs, and {@code lastState} goes with
 * them. It keeps the newest dead one of each name.
 */
@Pass(name = "container GC", role = Pass.Role.TIMER)
public record CollectContainers() implements Stage<KubeletParts> {
  static void addTo(SubstitutedNode node) {
    node.seams().addPeriodic(new CollectContainers(), Duration.ofMinutes(1));
  }

  @Override
  public Stage<KubeletParts> run(KubeletParts kubelet) {
    ContainerRuntime runtime = kubelet.ports().runtime();
    try {
      List<ContainerInfo> dead =
          Lists.without(
              runtime.listContainers(), each -> each.state() != ContainerInfo.State.EXITED);
      for (ContainerInfo old : dead) {
        if (dead.stream()
            .anyMatch(
                newer ->
                    newer.id().pod().equals(old.id().pod())
                        && newer.name().equals(old.name())
                        && newer.attempt() > old.attempt())) {
          runtime.removeContainer(old.id());
        }
      }
    } catch (PortException e) {
      // The next run tries again.
    }
    return Stage.done();
  }
}

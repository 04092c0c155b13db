package dev.podrace.spec.world;

import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerRecord;
import java.util.List;

/** What others have removed from the runtime. A container that ran then counts as killed. */
public record Removed(List<SandboxId> sandboxes, List<ContainerRecord> containers) {
  static final Removed NOTHING = new Removed(List.of(), List.of());

  /** Says whether the container is among them. */
  public boolean has(ContainerId container) {
    return containers.stream().anyMatch(each -> each.id().equals(container));
  }
}

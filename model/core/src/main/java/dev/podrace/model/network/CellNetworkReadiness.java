package dev.podrace.model.network;

import dev.podrace.model.cell.Cells;
import dev.podrace.model.pod.SandboxId;
import java.util.Map;

final class CellNetworkReadiness implements NetworkReadiness {
  private final Cells<SandboxId, Boolean> flags;

  CellNetworkReadiness(Cells<SandboxId, Boolean> flags) {
    this.flags = flags;
  }

  @Override
  public void set(SandboxId sandbox, boolean ready) {
    flags.compute(sandbox, known -> ready);
  }

  @Override
  public boolean isKnownNotReady(SandboxId sandbox) {
    return flags.has(sandbox, ready -> !ready);
  }

  @Override
  public void clear(SandboxId sandbox) {
    flags.remove(sandbox);
  }

  @Override
  public Map<SandboxId, Boolean> snapshot() {
    return flags.snapshot();
  }
}

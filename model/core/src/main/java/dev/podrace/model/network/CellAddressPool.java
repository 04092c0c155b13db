package dev.podrace.model.network;

import static java.util.Objects.requireNonNull;

import dev.podrace.model.cell.Cell;
import dev.podrace.model.pod.SandboxId;
import java.util.Optional;

final class CellAddressPool implements AddressPool {
  private final Cell<Leases> leases;

  CellAddressPool(Cell<Leases> leases) {
    this.leases = leases;
  }

  @Override
  public Optional<Integer> allocate(SandboxId sandbox) {
    return requireNonNull(leases.update(all -> all.grantedTo(sandbox)).after()).numberOf(sandbox);
  }

  @Override
  public Optional<Integer> lookUp(SandboxId sandbox) {
    return leases.get().numberOf(sandbox);
  }

  @Override
  public void release(SandboxId sandbox) {
    leases.update(all -> all.releasedBy(sandbox));
  }

  @Override
  public Leases snapshot() {
    return leases.get();
  }
}

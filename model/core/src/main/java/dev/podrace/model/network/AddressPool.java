package dev.podrace.model.network;

import dev.podrace.model.cell.Cell;
import dev.podrace.model.component.Component;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.SandboxId;
import java.util.Optional;

/** Hands out addresses, as numbers. All pods compete for them. */
public interface AddressPool extends Component<Leases> {
  /** Creates a pool with these leases. */
  static AddressPool create(Concurrency concurrency, Leases leases) {
    return switch (concurrency) {
      case LOCKING -> new LockingAddressPool(leases);
      case LOCK_FREE -> new CellAddressPool(Cell.standingBack(leases));
    };
  }

  /** Returns the sandbox's number, giving it one if need be; nothing if none is left. */
  Optional<Integer> allocate(SandboxId sandbox);

  /** Returns the sandbox's number, if it has one. */
  Optional<Integer> lookUp(SandboxId sandbox);

  /** Frees the sandbox's number, if it has one. */
  void release(SandboxId sandbox);
}

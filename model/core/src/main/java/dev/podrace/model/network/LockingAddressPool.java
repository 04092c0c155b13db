package dev.podrace.model.network;

import dev.podrace.model.pod.SandboxId;
import java.util.BitSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A bit for each number and a hash map of the leases, written under this object's monitor. */
final class LockingAddressPool implements AddressPool {
  private final int size;
  private final BitSet taken = new BitSet();

  /** Readers take no lock, so each operation linearizes at its use of this map. */
  private final Map<SandboxId, Optional<Integer>> held = new ConcurrentHashMap<>();

  LockingAddressPool(Leases leases) {
    this.size = leases.size();
    leases.held().forEach(this::grant);
  }

  @Override
  public synchronized Optional<Integer> allocate(SandboxId sandbox) {
    Optional<Integer> known = lookUp(sandbox);
    if (known.isPresent()) {
      return known;
    }
    int lowest = taken.nextClearBit(0);
    return lowest < size ? grant(sandbox, lowest) : Optional.empty();
  }

  @Override
  public Optional<Integer> lookUp(SandboxId sandbox) {
    return Objects.requireNonNullElse(held.get(sandbox), Optional.empty());
  }

  @Override
  public synchronized void release(SandboxId sandbox) {
    Objects.requireNonNullElse(held.remove(sandbox), Optional.<Integer>empty())
        .ifPresent(taken::clear);
  }

  @Override
  public synchronized Leases snapshot() {
    return Leases.of(size, held, taken);
  }

  private Optional<Integer> grant(SandboxId sandbox, int number) {
    Optional<Integer> lease = Optional.of(number);
    taken.set(number);
    held.put(sandbox, lease);
    return lease;
  }
}

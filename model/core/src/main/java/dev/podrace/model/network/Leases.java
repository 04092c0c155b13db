package dev.podrace.model.network;

import dev.podrace.model.collection.HashedMap;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.pod.SandboxId;
import java.util.BitSet;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Who holds which of the numbers from 0 up to {@code size}. The lowest free one is given out. */
public final class Leases {
  private final int size;

  /** Each number is wrapped by the writer, so that readers allocate nothing. */
  private final HashedMap<SandboxId, Optional<Integer>> held;

  /** The free numbers below the highest that is held. It follows from {@link #held}. */
  private final PersistentMap<Integer, Boolean> gaps;

  private Leases(
      int size,
      HashedMap<SandboxId, Optional<Integer>> held,
      PersistentMap<Integer, Boolean> gaps) {
    this.size = size;
    this.held = held;
    this.gaps = gaps;
  }

  /** Returns a range of which nothing is held. */
  public static Leases ofSize(int size) {
    return new Leases(size, HashedMap.empty(), PersistentMap.empty());
  }

  static Leases of(int size, Map<SandboxId, Optional<Integer>> numbers, BitSet taken) {
    HashedMap<SandboxId, Optional<Integer>> held = HashedMap.empty();
    for (Map.Entry<SandboxId, Optional<Integer>> lease : numbers.entrySet()) {
      held = held.with(lease.getKey(), lease.getValue());
    }
    PersistentMap<Integer, Boolean> gaps = PersistentMap.empty();
    for (int gap = taken.nextClearBit(0); gap < taken.length(); gap = taken.nextClearBit(gap + 1)) {
      gaps = gaps.with(gap, true);
    }
    return new Leases(size, held, gaps);
  }

  int size() {
    return size;
  }

  /** Returns the number that each sandbox holds. */
  public Map<SandboxId, Integer> held() {
    Map<SandboxId, Integer> numbers = new TreeMap<>();
    held.forEach((sandbox, number) -> numbers.put(sandbox, number.orElseThrow()));
    return Collections.unmodifiableMap(numbers);
  }

  Optional<Integer> numberOf(SandboxId sandbox) {
    return Objects.requireNonNullElse(held.get(sandbox), Optional.empty());
  }

  Leases grantedTo(SandboxId sandbox) {
    if (held.get(sandbox) != null || held.size() == size) {
      return this;
    }
    int lowest = Objects.requireNonNullElse(gaps.firstKey(), held.size());
    return new Leases(size, held.with(sandbox, Optional.of(lowest)), gaps.without(lowest));
  }

  Leases releasedBy(SandboxId sandbox) {
    Integer number = numberOf(sandbox).orElse(null);
    if (number == null) {
      return this;
    }
    PersistentMap<Integer, Boolean> free = gaps;
    if (number < held.size() + gaps.size() - 1) {
      free = free.with(number, true);
    } else {
      for (int top = number - 1; free.containsKey(top); top--) {
        free = free.without(top);
      }
    }
    return new Leases(size, held.without(sandbox), free);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Leases that && size == that.size && held.equals(that.held);
  }

  @Override
  public int hashCode() {
    return 31 * size + held.hashCode();
  }

  @Override
  public String toString() {
    return held().toString();
  }
}

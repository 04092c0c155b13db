package dev.podrace.stress.component;

import dev.podrace.model.cell.Change;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.component.Concurrency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Twins of the cells whose flaws show only in a scenario that is longer than a pair. */
final class BrokenCells {
  private BrokenCells() {}

  /** Its snapshot can mix values from different instants. */
  static final class OneSweep extends CellsHarness.Shipped {
    OneSweep() {
      super(Concurrency.LOCK_FREE, Map.of());
    }

    @Override
    public Map<String, Integer> snapshot() {
      return sweepOnce();
    }

    private Map<String, Integer> sweepOnce() {
      PersistentMap<String, Integer> values = PersistentMap.empty();
      for (String key : keys()) {
        Optional<Integer> value = get(key);
        values = value.isPresent() ? values.with(key, value.get()) : values;
      }
      return values;
    }
  }

  /** Locks its directory, but not its cells. A cell, once added, stays. */
  static final class Unlocked implements CellsHarness.Counters {
    private static final class Slot {
      Integer value;
    }

    private volatile PersistentMap<String, Slot> directory = PersistentMap.empty();

    @Override
    public Optional<Integer> get(String key) {
      return Optional.ofNullable(directory.get(key)).map(slot -> slot.value);
    }

    @Override
    public Change<Integer> compute(String key, UnaryOperator<Integer> decision) {
      return updateWithoutLock(slotOf(key), decision);
    }

    @Override
    public List<String> keys() {
      return List.copyOf(snapshot().keySet());
    }

    @Override
    public Map<String, Integer> snapshot() {
      Map<String, Integer> values = new TreeMap<>();
      directory.keySet().forEach(key -> get(key).ifPresent(value -> values.put(key, value)));
      return values;
    }

    private synchronized Slot slotOf(String key) {
      if (!directory.containsKey(key)) {
        directory = directory.with(key, new Slot());
      }
      return directory.get(key);
    }

    private static Change<Integer> updateWithoutLock(Slot slot, UnaryOperator<Integer> decision) {
      Integer before = slot.value;
      Integer after = decision.apply(before);
      slot.value = after;
      return new Change<>(before, after);
    }
  }
}

package dev.podrace.explorer.internal.replay;

import dev.podrace.explorer.internal.state.Footprint;
import dev.podrace.explorer.internal.state.IntMap;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A map with a slot for each key. A key gets its slot when it is first asked for, present or not.
 */
public final class Table<K extends Comparable<? super K>, V> implements Source {
  /**
   * A node of the trie of whole maps. The way to it is each slot that is not 0, and then its value.
   */
  private static final class Whole extends IntMap.Entry {
    final int id;
    final IntMap<Whole> children = new IntMap<>();

    Whole(int key, int id) {
      super(key);
      this.id = id;
    }
  }

  /** Needs the interpreter's lock. */
  final Map<K, Slot<Optional<V>>> slots = new TreeMap<>();

  private final Program program;
  private final String name;
  private final Whole initial = new Whole(0, 0);
  private int wholes = 1;
  private volatile int[] indices = {};

  public Table(Program program, String name, Map<K, V> initial) {
    program.requireOpenToMembers();
    this.program = program;
    this.name = name;
    new TreeMap<>(initial).forEach((key, value) -> add(key, Optional.of(value)));
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Optional<Object> key() {
    return Optional.empty();
  }

  /** A key that appears later is 0 in this state, so the number stays. */
  @Override
  public int idIn(StateVector vector, Footprint reads) {
    reads.add(Program.CENSUS);
    Whole whole = initial;
    for (int slot : indices) {
      int value = reads.read(vector, slot);
      if (value != 0) {
        whole = childOf(childOf(whole, slot), value);
      }
    }
    return whole.id;
  }

  @Override
  public void reset(StateVector vector, List<Integer> cleared) {
    for (int slot : indices) {
      cleared.add(slot);
      vector.set(slot, 0);
    }
  }

  /** Needs the interpreter's lock. */
  Slot<Optional<V>> slotOf(K key) {
    Slot<Optional<V>> slot = slots.get(key);
    return slot != null ? slot : add(key, Optional.empty());
  }

  private Slot<Optional<V>> add(K key, Optional<V> value) {
    program.interpreter.requireImmutable(key, () -> "a key of '" + name + "'");
    return program.addKey(
        this,
        key,
        value,
        slot -> {
          slots.put(key, slot);
          // In the order of the keys, which does not depend on the thread that met one first.
          indices = slots.values().stream().mapToInt(each -> each.index).toArray();
        });
  }

  private Whole childOf(Whole parent, int key) {
    Whole child = parent.children.get(key);
    if (child == null) {
      synchronized (program.interpreter) {
        child = parent.children.get(key);
        if (child == null) {
          child = new Whole(key, wholes++);
          parent.children.put(child);
        }
      }
    }
    return child;
  }
}

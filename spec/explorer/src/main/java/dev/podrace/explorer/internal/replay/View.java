package dev.podrace.explorer.internal.replay;

import dev.podrace.explorer.internal.state.StateVector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The only way from the model's code to a state. It notes all that is asked for, so what a result
 * depends on is observed and never declared. Needs the interpreter's lock.
 */
public final class View {
  /** A value to be put in a slot. */
  record Write<S extends @Nullable Object>(Slot<S> slot, S value) {
    Effect.Change change() {
      return new Effect.Change(slot.index, slot.idOf(value));
    }
  }

  /** In the order in which each was first asked for. */
  final List<Source> asked = new ArrayList<>(2);

  final Program program;

  private final StateVector vector;
  private final List<Write<?>> writes = new ArrayList<>();
  private boolean closed;

  /** Whether the state stays as it is, so that what is handed out must outlive any call. */
  private boolean lasting;

  /** Returns a view that is kept, as in a step of a counterexample. */
  public static View lasting(Program program, StateVector vector) {
    View view = new View(program, vector.copy());
    view.lasting = true;
    return view;
  }

  public <S> S locked(Function<View, S> read) {
    synchronized (program.interpreter) {
      return read.apply(this);
    }
  }

  View(Program program, StateVector vector) {
    this.program = program;
    this.vector = vector;
  }

  public <S extends @Nullable Object> S get(Slot<S> slot) {
    ask(slot);
    return peek(slot);
  }

  public <S extends @Nullable Object> void set(Slot<S> slot, S value) {
    ask(slot);
    writes.removeIf(write -> write.slot == slot);
    // Most calls are reads, and comparing values that share their parts is faster than hashing.
    if (!Objects.equals(slot.valueIn(vector), value)) {
      writes.add(new Write<>(slot, value));
    }
  }

  /** Returns the table as a map that asks for no more than is asked of it. */
  public <K extends Comparable<? super K>, V> Map<K, V> writable(Table<K, V> table) {
    return new TableMap<>(this, table);
  }

  public <K extends Comparable<? super K>, V> Map<K, V> readOnly(Table<K, V> table) {
    return Collections.unmodifiableMap(lasting ? new TreeMap<>(writable(table)) : writable(table));
  }

  /** Says whether anything has been asked for. */
  public boolean isUsed() {
    return !asked.isEmpty();
  }

  void ask(Source source) {
    if (closed) {
      throw program.unfit(
          "the map of '"
              + source.name()
              + "' was used after the call or rule that it was made for: keep a copy");
    }
    if (!asked.contains(source)) {
      asked.add(source);
    }
  }

  @SuppressWarnings("unchecked") // A write has the type of its slot.
  <S extends @Nullable Object> S peek(Slot<S> slot) {
    for (Write<?> write : writes) {
      if (write.slot == slot) {
        return (S) write.value;
      }
    }
    return slot.valueIn(vector);
  }

  /** Makes a fresh view of the same state. */
  View fork() {
    return new View(program, vector);
  }

  /** Returns what was written. */
  List<Write<?>> close() {
    closed = true;
    return writes;
  }
}

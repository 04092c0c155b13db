package dev.podrace.explorer.internal.replay;

import dev.podrace.explorer.internal.state.Footprint;
import dev.podrace.explorer.internal.state.Numbering;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A slot of the state, and the values that its numbers stand for. Number 0 is the initial one. The
 * values need the interpreter's lock.
 */
public final class Slot<S extends @Nullable Object> implements Source {
  final int index;

  private final Program program;
  private final String name;
  private final @Nullable Object key;
  private final Numbering<S> values = new Numbering<>();

  public Slot(Program program, String name, S initial) {
    this(program, program.newSlot(), name, null, initial);
  }

  Slot(Program program, int index, String name, @Nullable Object key, S initial) {
    this.program = program;
    this.index = index;
    this.name = name;
    this.key = key;
    idOf(initial);
    program.variables.add(this);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Optional<Object> key() {
    return Optional.ofNullable(key);
  }

  @Override
  public int idIn(StateVector vector, Footprint reads) {
    return reads.read(vector, index);
  }

  @Override
  public void reset(StateVector vector, List<Integer> cleared) {
    cleared.add(index);
    vector.set(index, 0);
  }

  public int idOf(S value) {
    int known = values.size();
    int id = values.numberOf(value);
    if (id == known) {
      program.interpreter.requireImmutable(value, () -> "the state of '" + name + "'");
    }
    return id;
  }

  S valueIn(StateVector vector) {
    return values.get(vector.get(index));
  }

  void requireUnchanged() {
    for (int id = 0; id < values.size(); id++) {
      if (values.find(values.get(id)) != id) {
        throw program.unfit("the state of '" + name + "' is mutable: it changed in place");
      }
    }
  }
}

package dev.podrace.explorer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A part of the global state that rules can read. */
public abstract sealed class Variable<S> permits Shared, Monitor {
  final int slot;

  private final String name;
  private final Map<S, Integer> ids = new HashMap<>();
  private final List<S> values = new ArrayList<>();

  Variable(Model model, String name, S initial) {
    this.name = name;
    this.slot = model.newSlot();
    idOf(initial);
  }

  /** Returns the name that it was declared with. */
  public final String name() {
    return name;
  }

  /** Returns the value's number, which is 0 for the initial one. Needs the interpreter's lock. */
  final int idOf(S value) {
    return ids.computeIfAbsent(
        value,
        fresh -> {
          Values.requireImmutable(value, () -> "the state of '" + name + "'");
          values.add(value);
          return values.size() - 1;
        });
  }

  /** Needs the interpreter's lock. */
  final S valueOf(int id) {
    return values.get(id);
  }

  /** Catches what inspecting a class cannot: a read-only view whose backing store was changed. */
  final void requireUnchanged() {
    for (int id = 0; id < values.size(); id++) {
      if (ids.getOrDefault(values.get(id), -1) != id) {
        throw new ModelException("the state of '" + name + "' is mutable: it changed in place");
      }
    }
  }

  @Override
  public final String toString() {
    return name;
  }
}

package dev.podrace.stress.lincheck;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** The calls of which scenarios are made, by name. */
public final class Calls<C> {
  private final Map<String, Call<C>> byName = new LinkedHashMap<>();

  /** Adds a call that has a result. */
  public Calls<C> ask(String name, Function<C, ?> action) {
    if (byName.put(name, new Call<>(name, action)) != null) {
      throw new IllegalArgumentException("two calls are named " + name);
    }
    return this;
  }

  /** Adds a call that has none. */
  public Calls<C> tell(String name, Consumer<C> action) {
    return ask(
        name,
        subject -> {
          action.accept(subject);
          return "void";
        });
  }

  /** Returns all, in the order in which they were added. */
  public List<Call<C>> all() {
    return List.copyOf(byName.values());
  }

  /** Returns the call of this name. */
  public Call<C> named(String name) {
    Call<C> call = byName.get(name);
    if (call == null) {
      throw new IllegalArgumentException("no call is named " + name + ": " + byName.keySet());
    }
    return call;
  }
}

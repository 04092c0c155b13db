package dev.podrace.explorer;

import dev.podrace.explorer.internal.replay.Source;
import dev.podrace.explorer.internal.replay.View;
import java.util.function.Function;

/** A part of the global state that rules can read. */
public abstract sealed class Variable<S> permits Shared, Monitor {
  final Source source;
  final Function<View, S> read;

  Variable(Source source, Function<View, S> read) {
    this.source = source;
    this.read = read;
  }

  /** Returns the name that it was declared with. */
  public final String name() {
    return source.name();
  }

  @Override
  public final String toString() {
    return name();
  }
}

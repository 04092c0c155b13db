package dev.podrace.explorer;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** A call that a pass makes: on a shared object, on an actor ("wake") or on a group ("restart"). */
public record Call(String target, String method, List<Object> arguments) {
  /** Copies the arguments, of which some may be null. */
  public Call {
    arguments = Collections.unmodifiableList(new ArrayList<>(arguments));
  }

  /** Returns one argument, counted from 0. */
  public <T> T argument(int index, Class<T> type) {
    return type.cast(arguments.get(index));
  }

  @Override
  public String toString() {
    return arguments.stream()
        .map(String::valueOf)
        .collect(Collectors.joining(", ", target + "." + method + "(", ")"));
  }
}

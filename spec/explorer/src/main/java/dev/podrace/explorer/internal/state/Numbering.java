package dev.podrace.explorer.internal.state;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers values from 0, in the order in which it meets them. */
public final class Numbering<T extends @Nullable Object> {
  private final Map<T, Integer> numbers = new HashMap<>();
  private final List<T> values = new ArrayList<>();

  public int numberOf(T value) {
    return numbers.computeIfAbsent(
        value,
        fresh -> {
          values.add(fresh);
          return values.size() - 1;
        });
  }

  /** Returns -1 for a value that it has not met. */
  public int find(T value) {
    return numbers.getOrDefault(value, -1);
  }

  public T get(int number) {
    return values.get(number);
  }

  public int size() {
    return values.size();
  }
}

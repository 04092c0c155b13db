package dev.podrace.stress.lincheck;

import java.util.function.Function;

/**
 * One operation on a {@code C} with its arguments, under the name that a failure shows.
 *
 * @param action returns an immutable value, which is compared by {@code equals}
 */
public record Call<C>(String name, Function<C, ?> action) {
  @Override
  public String toString() {
    return name;
  }
}

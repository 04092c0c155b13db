package dev.podrace.model.cell;

import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A cell's value just before and just after an update. Null means that there is no cell. */
public record Change<V>(@Nullable V before, @Nullable V after) {
  /** Says whether the update made a difference. */
  public boolean changed() {
    return !Objects.equals(before, after);
  }

  /** Says whether the update made {@code test} true. It is false of an absent cell. */
  public boolean became(Predicate<V> test) {
    return (before == null || !test.test(before)) && is(test);
  }

  /** Says whether {@code test} is true after the update. It is false of an absent cell. */
  public boolean is(Predicate<V> test) {
    return after != null && test.test(after);
  }
}

package dev.podrace.junit.internal.check;

import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.List;
import java.util.function.Predicate;

/**
 * A rule of the user's.
 *
 * @param code the user's own object behind {@code holds}
 * @param holds takes a list of objects for each of the types
 */
public record Rule(
    String name,
    When when,
    List<Class<? extends HasMetadata>> types,
    Object code,
    Predicate<List<List<?>>> holds) {
  /** When it must hold. */
  public enum When {
    ALWAYS,
    EVENTUALLY,
    SOMETIMES
  }
}

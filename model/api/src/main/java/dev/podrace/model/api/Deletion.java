package dev.podrace.model.api;

import java.time.Duration;

/**
 * How an object is to be deleted.
 *
 * @param orphans whether its dependents are to stay: the finalizer {@link #ORPHAN} then holds it
 *     until the garbage collector has released them
 */
public record Deletion(Duration grace, boolean orphans) {
  public static final String ORPHAN = "orphan";
  public static final Deletion NOW = new Deletion(Duration.ZERO, false);
  public static final Deletion ORPHANING = new Deletion(Duration.ZERO, true);
}

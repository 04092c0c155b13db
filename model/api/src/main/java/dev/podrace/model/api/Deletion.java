package dev.podrace.model.api;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** How an object is to be deleted. */
public record Deletion(Duration grace, Dependents dependents) {
  /** The finalizer that holds an owner until the garbage collector has released its dependents. */
  public static final String ORPHAN = "orphan";

  /** The finalizer that holds an owner until the dependents that block it are gone. */
  public static final String FOREGROUND = "foregroundDeletion";

  /** Asks for the grace that the object itself names. */
  public static final Duration OWN_GRACE = Duration.ofSeconds(Long.MAX_VALUE);

  public static final Deletion NOW = new Deletion(Duration.ZERO, Dependents.AS_BEFORE);
  public static final Deletion GRACEFUL = new Deletion(OWN_GRACE, Dependents.AS_BEFORE);
  public static final Deletion ORPHANING = new Deletion(Duration.ZERO, Dependents.STAY);

  /** The propagation policy. */
  public enum Dependents {
    /** The finalizers that the object has decide. */
    AS_BEFORE,
    GO_AFTER,
    GO_FIRST,
    STAY;

    List<String> finalizersFrom(List<String> old) {
      List<String> next = new ArrayList<>(old);
      if (this != AS_BEFORE) {
        keep(next, ORPHAN, this == STAY);
        keep(next, FOREGROUND, this == GO_FIRST);
      }
      return next;
    }

    private static void keep(List<String> finalizers, String finalizer, boolean wanted) {
      if (!wanted) {
        finalizers.remove(finalizer);
      } else if (!finalizers.contains(finalizer)) {
        finalizers.add(finalizer);
      }
    }
  }

  /** Creates a deletion whose dependents stay, or else fare as the finalizers say. */
  public Deletion(Duration grace, boolean orphans) {
    this(grace, orphans ? Dependents.STAY : Dependents.AS_BEFORE);
  }

  /** Says whether the dependents are to stay. */
  public boolean orphans() {
    return dependents == Dependents.STAY;
  }
}

package dev.podrace.model.driver;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the first stage of a pass. That is all that a new pass needs: each driver gives it a place
 * when it is first woken.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Pass {
  /** Whose work a pass does. */
  enum Role {
    SYNC_LOOP,
    RELIST,
    WORKER,
    STATUS_WRITER,
    PROBER,
    TIMER,
    VOLUME_MANAGER,
    MACHINE
  }

  /** Returns what a counterexample calls it, before the values of its fields. */
  String name();

  /** Returns whose work it does. */
  Role role();

  /** Says whether {@link Wakeups#armTimer} may be called for it. */
  boolean hasTimer() default false;
}

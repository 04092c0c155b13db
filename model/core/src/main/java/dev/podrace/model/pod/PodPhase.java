package dev.podrace.model.pod;

import java.util.Locale;

/** The summary of a pod's life. Running may go back to Pending; a terminal phase is final. */
public enum PodPhase {
  PENDING,
  RUNNING,
  SUCCEEDED,
  FAILED;

  /** Says whether this is Succeeded or Failed. */
  public boolean isTerminal() {
    return this == SUCCEEDED || this == FAILED;
  }

  /** Returns the name as the API spells it. */
  public String apiName() {
    return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
  }
}

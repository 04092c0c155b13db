package dev.podrace.model.pod;

/** Which exits of an app container lead to a restart. */
public enum RestartPolicy {
  ALWAYS,
  ON_FAILURE,
  NEVER;

  /** Says whether an app container that exits with this code is restarted. */
  public boolean restartsAfter(int exitCode) {
    return this == ALWAYS || (this == ON_FAILURE && exitCode != 0);
  }
}

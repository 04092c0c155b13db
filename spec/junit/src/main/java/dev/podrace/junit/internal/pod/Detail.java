package dev.podrace.junit.internal.pod;

/** The fields of a pod that multiply a search, and are therefore varied only if they are read. */
public enum Detail {
  VERSION,
  CREATION_TIME,
  DELETION_TIME,
  START_TIME,
  CONDITION_TIMES,
  CONTAINER_TIMES
}

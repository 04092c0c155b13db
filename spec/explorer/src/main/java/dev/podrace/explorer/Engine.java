package dev.podrace.explorer;

/** How a search keeps its states. All give the same verdict. */
public enum Engine {
  /** Begins with the plain search, and lets the other join in if that looks set to grow large. */
  AUTOMATIC,
  /** One by one. */
  PLAIN,
  /**
   * By the set, in a decision diagram. It counts states as if reads were not lazy, and takes no
   * ranks.
   */
  SETS
}

package dev.podrace.stress.driver;

/** What threads do to a scheduler, and whether it has kept its promises. */
interface Promises {
  String KEPT = "promises kept";
  String LOST = "lost a wake-up";
  String OVERLAP = "ran twice at once";

  /** Changes what the pass reads, then wakes it. */
  default void wake() {}

  /** Runs one queued task, if there is one. */
  default void work() {}

  /** Runs all that is queued, and gives the verdict. The defaults are the specification. */
  default String settle() {
    return KEPT;
  }
}

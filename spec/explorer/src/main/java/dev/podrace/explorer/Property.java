package dev.podrace.explorer;

/** One condition of a rule. A rule may have several. */
record Property(String rule, Kind kind, Memo test) {
  enum Kind {
    ALWAYS,
    EVENTUALLY_ALWAYS,
    ALWAYS_EVENTUALLY
  }

  boolean holdsIn(int[] vector) {
    return test.valueIn(vector) != 0;
  }
}

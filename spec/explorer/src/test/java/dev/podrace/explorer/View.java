package dev.podrace.explorer;

/** All that a rule can see of a {@link Blueprint}'s state. */
record View(int x, int y, int z, int monitor, boolean shortArmed, boolean longArmed) {}

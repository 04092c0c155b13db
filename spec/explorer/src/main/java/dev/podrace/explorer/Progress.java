package dev.podrace.explorer;

import java.time.Duration;

/** How far a search has come. {@code depth} counts levels of the breadth-first search. */
public record Progress(long states, long transitions, int depth, Duration elapsed) {}

package dev.podrace.explorer;

import java.time.Duration;

/**
 * How far a search has come.
 *
 * @param stepsLearnt how many steps were worked out from the model's code, and not looked up
 * @param depth counts levels of the breadth-first search
 */
public record Progress(
    long states, long transitions, long stepsLearnt, int depth, Duration elapsed) {}

package dev.podrace.explorer;

import java.util.Optional;

/**
 * A part of the state that a step has read.
 *
 * @param monitor the monitor that read it to follow the call, or nothing if the call itself did
 * @param variable the name of the object or monitor that was read
 * @param key the one key that was read, or nothing if it was the whole variable
 */
public record Reading(
    String actor, Call call, Optional<String> monitor, String variable, Optional<Object> key) {}

/**
 * Notices what a search cannot follow in a user's code: threads, timers, waits and hidden state.
 */
@NullMarked
package dev.podrace.junit.internal.guard;

import org.jspecify.annotations.NullMarked;

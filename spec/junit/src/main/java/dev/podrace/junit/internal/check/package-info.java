/**
 * Searches the worlds of a cluster, judges them by the user's rules and the built-in ones, and
 * tells a failure.
 */
@NullMarked
package dev.podrace.junit.internal.check;

import org.jspecify.annotations.NullMarked;

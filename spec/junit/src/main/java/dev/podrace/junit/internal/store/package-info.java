/**
 * The API server of a search as a pure function: objects as values, whose versions and times keep
 * only what code can tell apart.
 */
@NullMarked
package dev.podrace.junit.internal.store;

import org.jspecify.annotations.NullMarked;

/** Shipped passes that race, and the ways in which the explorer says that they can end. */
@NullMarked
package dev.podrace.stress.meeting;

import org.jspecify.annotations.NullMarked;

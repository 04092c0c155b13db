/** Tells a stuck sync loop from a runtime outage. */
@NullMarked
package dev.podrace.model.health;

import org.jspecify.annotations.NullMarked;

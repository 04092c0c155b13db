/** The table of pod workers, and the back-off of their restarts. */
@NullMarked
package dev.podrace.model.worker;

import org.jspecify.annotations.NullMarked;

/** Lets a test make things happen on a node that runs in memory. */
@NullMarked
package dev.podrace.model.control;

import org.jspecify.annotations.NullMarked;

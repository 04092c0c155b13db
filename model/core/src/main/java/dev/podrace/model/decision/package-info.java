/** What the passes decide, as pure functions. */
@NullMarked
package dev.podrace.model.decision;

import org.jspecify.annotations.NullMarked;

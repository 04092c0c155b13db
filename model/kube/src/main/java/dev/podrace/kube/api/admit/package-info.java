/** What the embedded API server fills into an object, and what it refuses. */
@NullMarked
package dev.podrace.kube.api.admit;

import org.jspecify.annotations.NullMarked;

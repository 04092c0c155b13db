/** Pods and their statuses, as immutable values: the fields that bear on the lifecycle. */
@NullMarked
package dev.podrace.model.pod;

import org.jspecify.annotations.NullMarked;

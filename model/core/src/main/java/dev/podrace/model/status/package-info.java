/** The status manager's store, and how a pod's status follows from what the runtime shows. */
@NullMarked
package dev.podrace.model.status;

import org.jspecify.annotations.NullMarked;

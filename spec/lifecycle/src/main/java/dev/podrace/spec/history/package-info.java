/** Every sequence of updates that a watcher of one pod can see. */
@NullMarked
package dev.podrace.spec.history;

import org.jspecify.annotations.NullMarked;

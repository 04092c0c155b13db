/** Streams pods and events out of the files that people save from kubectl. No class is an API. */
@NullMarked
package dev.podrace.audit.read;

import org.jspecify.annotations.NullMarked;

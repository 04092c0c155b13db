/** Patches, and server-side apply with its record of who owns which field. */
@NullMarked
package dev.podrace.kube.api.merge;

import org.jspecify.annotations.NullMarked;

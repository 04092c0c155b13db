/** The kinds that the embedded API server knows, and how it reads their objects. */
@NullMarked
package dev.podrace.kube.api.type;

import org.jspecify.annotations.NullMarked;

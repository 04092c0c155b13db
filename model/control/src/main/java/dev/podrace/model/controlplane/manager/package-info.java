/**
 * What the passes of the embedded cluster's control plane are handed, and what they have in common.
 * They read the store live, so none has a cache to lose.
 */
@NullMarked
package dev.podrace.model.controlplane.manager;

import org.jspecify.annotations.NullMarked;

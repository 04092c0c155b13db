/**
 * A runtime built like the old Docker shim: code that runs inside the caller's pass, over an engine
 * and a network plug-in. Network set-up therefore races with the relist.
 */
@NullMarked
package dev.podrace.model.shim;

import org.jspecify.annotations.NullMarked;

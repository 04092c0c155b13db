/**
 * What the kubelet needs from outside. Implementations must be thread-safe. A call that fails
 * throws {@link dev.podrace.model.port.PortException}, and may have taken effect all the same.
 */
@NullMarked
package dev.podrace.model.port;

import org.jspecify.annotations.NullMarked;

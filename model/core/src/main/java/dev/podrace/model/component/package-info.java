/**
 * What all components have in common. A component is shared state whose operations are atomic, may
 * be called from any thread, and never wait for I/O or for another pass.
 */
@NullMarked
package dev.podrace.model.component;

import org.jspecify.annotations.NullMarked;

/** The pod cache, which the relist fills and the workers read. */
@NullMarked
package dev.podrace.model.pleg;

import org.jspecify.annotations.NullMarked;

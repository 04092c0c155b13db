/** What one step means. It learns that by replaying the model's own passes and operations. */
@NullMarked
package dev.podrace.explorer.internal.replay;

import org.jspecify.annotations.NullMarked;

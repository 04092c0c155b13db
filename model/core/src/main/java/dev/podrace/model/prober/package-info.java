/** Counts probe results towards their thresholds. */
@NullMarked
package dev.podrace.model.prober;

import org.jspecify.annotations.NullMarked;

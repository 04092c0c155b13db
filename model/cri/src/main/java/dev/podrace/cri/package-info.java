/** Real containers, through CRI v1. For podrace's own modules: it may change. */
@NullMarked
package dev.podrace.cri;

import org.jspecify.annotations.NullMarked;

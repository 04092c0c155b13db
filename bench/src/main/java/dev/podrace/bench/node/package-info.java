/** What the embedded node costs as its pods grow in number. */
@NullMarked
package dev.podrace.bench.node;

import org.jspecify.annotations.NullMarked;

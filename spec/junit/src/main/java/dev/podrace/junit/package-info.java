/** The test kit, with fabric8's {@code Pod} in and out. */
@NullMarked
package dev.podrace.junit;

import org.jspecify.annotations.NullMarked;

/** A user's pod as the API would serve it, with its times, versions and messages. */
@NullMarked
package dev.podrace.junit.internal.pod;

import org.jspecify.annotations.NullMarked;

/** Runs a user's code as a function from the replies that it has had to what it asks next. */
@NullMarked
package dev.podrace.junit.internal.code;

import org.jspecify.annotations.NullMarked;

/** The commands that search: list, check, explain, replay and histories. */
@NullMarked
package dev.podrace.cli.check;

import org.jspecify.annotations.NullMarked;

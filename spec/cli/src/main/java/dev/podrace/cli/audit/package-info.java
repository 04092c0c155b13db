/** The command that judges a recorded watch: audit. */
@NullMarked
package dev.podrace.cli.audit;

import org.jspecify.annotations.NullMarked;

/** The {@code podrace} command. Its contract is docs/cli.md; no class here is an API. */
@NullMarked
package dev.podrace.cli;

import org.jspecify.annotations.NullMarked;

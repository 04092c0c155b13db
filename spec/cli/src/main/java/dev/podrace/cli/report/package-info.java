/** The HTML report, and the result files that it is made from. */
@NullMarked
package dev.podrace.cli.report;

import org.jspecify.annotations.NullMarked;

/** What must hold of any node, and the goals that scenarios must reach. */
@NullMarked
package dev.podrace.spec.rule;

import org.jspecify.annotations.NullMarked;

/** The static pod installer's rules, scenarios and races. */
@NullMarked
package dev.podrace.spec.neighbour.installer;

import org.jspecify.annotations.NullMarked;

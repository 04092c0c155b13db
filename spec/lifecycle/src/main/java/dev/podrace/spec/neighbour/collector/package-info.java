/** The collector's rules, scenario and race. */
@NullMarked
package dev.podrace.spec.neighbour.collector;

import org.jspecify.annotations.NullMarked;

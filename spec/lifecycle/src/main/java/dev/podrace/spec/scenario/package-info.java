/** Puts pods, faults and bounds together, under every rule. */
@NullMarked
package dev.podrace.spec.scenario;

import org.jspecify.annotations.NullMarked;

/** The service controller's rules, scenario and race. */
@NullMarked
package dev.podrace.spec.neighbour.balancer;

import org.jspecify.annotations.NullMarked;

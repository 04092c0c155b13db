/**
 * The rules, scenarios and races of the controllers around the kubelet, a package each. Start at
 * {@link dev.podrace.spec.neighbour.NeighbourRaces}.
 */
@NullMarked
package dev.podrace.spec.neighbour;

import org.jspecify.annotations.NullMarked;

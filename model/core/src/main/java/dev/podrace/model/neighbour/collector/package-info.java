/**
 * The collector of API objects, which orphans or deletes the dependents of a deleted owner. Start
 * at {@link dev.podrace.model.neighbour.collector.Collector}.
 */
@NullMarked
package dev.podrace.model.neighbour.collector;

import org.jspecify.annotations.NullMarked;

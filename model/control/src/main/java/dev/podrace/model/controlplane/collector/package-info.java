/**
 * The collector of API objects, which orphans or deletes the dependents of a deleted owner. Start
 * at {@link dev.podrace.model.controlplane.collector.Collector}.
 */
@NullMarked
package dev.podrace.model.controlplane.collector;

import org.jspecify.annotations.NullMarked;

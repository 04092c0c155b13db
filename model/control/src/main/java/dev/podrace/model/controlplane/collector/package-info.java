/**
 * The collector of API objects, which orphans or deletes the dependents of a deleted owner. Start
 * at {@link dev.podrace.model.controlplane.collector.Collector}.
 *
 * <p>For an owner that is deleted with orphaning, it patches the owner out of every dependent, and
 * then removes the orphan finalizer. Any failure but NotFound keeps the finalizer. It deletes an
 * object whose owners are all gone, provided that the object has not changed since the listing.
 * From an object that still has a living owner, it drops the dead references.
 *
 * <p>It leaves out foreground deletion, other finalizers, kinds and namespaces, and the cached
 * graph of dependencies: each pass lists the objects live. A dependent that is added while its
 * owner waits on the finalizer may be missed, and then collected.
 */
@NullMarked
package dev.podrace.model.controlplane.collector;

import org.jspecify.annotations.NullMarked;

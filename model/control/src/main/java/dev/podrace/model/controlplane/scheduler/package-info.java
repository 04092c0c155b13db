/**
 * The scheduler: its cache, its two watches and required anti-affinity. Start at {@link
 * dev.podrace.model.controlplane.scheduler.Scheduler}.
 *
 * <p>Two watches, which may overtake each other, fill a cache with an entry for each node's name.
 * An entry lasts while it has a node or a pod. One without a node takes no pod, and its pods block
 * none. No pod is placed until both watches have delivered their first listing.
 *
 * <p>A pod goes to the ready, uncordoned node with the fewest pods that required anti-affinity
 * allows. Terms count in both directions, with their selectors, namespaces and topology keys. The
 * pod is assumed to be there at once, and is bound by another pass. A pod that fits nowhere is
 * tried again after every watch event, and within 5 minutes.
 *
 * <p>It differs from upstream in one way. A binding that fails with no clear answer may have taken
 * effect, so the pod stays assumed and is bound again to the same node.
 *
 * <p>It leaves out every other filter and score, affinity, namespace selectors, priorities,
 * preemption, and watches that break and list again.
 */
@NullMarked
package dev.podrace.model.controlplane.scheduler;

import org.jspecify.annotations.NullMarked;

/**
 * The kubelet's passes. The {@link dev.podrace.model.assembly.Assembly} of them is what both
 * drivers run.
 *
 * <p>A stage ends wherever a pass can forget what it has read, and each pass leaves the write that
 * sets others going until last. Both keep the explorer's states few.
 *
 * <ul>
 *   <li>{@code SyncLoop} runs on a source's change and every 2 s. It compares the manifests and the
 *       API's pods with the workers, admits, preempts, grants resizes, kills orphans and keeps
 *       mirror pods.
 *   <li>{@code Relist} runs for a worker, for a stopped container and every second. It lists the
 *       runtime, inspects what has changed, fills the pod cache, and wakes the workers and the sync
 *       loop.
 *   <li>{@code WorkerStep} is woken by the other passes, and by the end of a mount, a pull or a
 *       hook. It syncs, terminates, finishes and purges one pod.
 *   <li>{@code StatusWrite} runs on a change of status. It gets, patches and finally deletes one
 *       pod's object.
 *   <li>{@code EvictPods} reads the node's sensors every 10 s, and ends pods for pressure, for
 *       their own storage or for a shutdown.
 *   <li>{@code ProbeOnce} runs one probe, at that probe's period.
 *   <li>{@code Timeouts} end a back-off, a grace period or an active deadline, resync a pod and
 *       check health.
 * </ul>
 *
 * <p>On a node with a volume driver, {@code ReconcileVolumes} also stages, publishes and unmounts
 * volumes.
 */
@NullMarked
package dev.podrace.model.loop;

import org.jspecify.annotations.NullMarked;

/**
 * The static pod installer, which rolls a revision out to the members of a control plane, one node
 * at a time. Start at {@link dev.podrace.model.controlplane.installer.Installer}.
 *
 * <p>It reads mirror pods live, every 10 s while a rollout lasts, and takes their revision from the
 * {@code revision} label. Only a pod that is Running and Ready counts as ready. A node is done when
 * its installer pod has succeeded and its static pod is ready at the target. A failed installer pod
 * is replaced, a revision whose static pod fails goes to no other node, and a newer revision
 * replaces the target.
 *
 * <p>It writes its own status with a forced apply, and reads it through a cache. After any attempt
 * to write, it reads the live version and does nothing until the cache has reached it.
 *
 * <p>It differs from upstream in three ways. Succeeded always means pending. A ready member is
 * never taken down while another is down, even one that already has the latest revision. The
 * installer looks again just before it creates an installer pod, and withdraws the target if that
 * no longer holds.
 *
 * <p>It leaves out the startup monitor and its fallback, the minimum time since a pod turned ready,
 * the ring order, back-off for failed installer pods, and the pruning of old ones.
 */
@NullMarked
package dev.podrace.model.controlplane.installer;

import org.jspecify.annotations.NullMarked;

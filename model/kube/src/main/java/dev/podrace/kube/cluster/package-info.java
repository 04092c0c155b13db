/**
 * A whole cluster in one process: the store behind its API, the control plane's passes and the
 * shipped kubelets, all on one clock.
 */
@NullMarked
package dev.podrace.kube.cluster;

import org.jspecify.annotations.NullMarked;

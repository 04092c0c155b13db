/** A kubelet as a cluster's node, through fabric8. For podrace's own modules: it may change. */
@NullMarked
package dev.podrace.kube.node;

import org.jspecify.annotations.NullMarked;

/** Kubernetes manifests as podrace's pods. Start at {@link dev.podrace.kube.Manifests#read}. */
@NullMarked
package dev.podrace.kube;

import org.jspecify.annotations.NullMarked;

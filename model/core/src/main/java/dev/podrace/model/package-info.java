/**
 * A kubelet's pod lifecycle on real threads. Start at {@link dev.podrace.model.Kubelet#builder}.
 */
@NullMarked
package dev.podrace.model;

import org.jspecify.annotations.NullMarked;

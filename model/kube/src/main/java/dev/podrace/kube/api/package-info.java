/**
 * Kubernetes's API as a function from a request to a reply, over the one store. It has no socket,
 * thread or clock of its own. Start at {@link dev.podrace.kube.api.ApiEdge}.
 */
@NullMarked
package dev.podrace.kube.api;

import org.jspecify.annotations.NullMarked;

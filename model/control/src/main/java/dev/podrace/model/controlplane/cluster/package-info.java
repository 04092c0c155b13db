/**
 * The controllers that look after the cluster itself: placement, nodes, owners, namespaces,
 * services, claims and disruption budgets.
 */
@NullMarked
package dev.podrace.model.controlplane.cluster;

import org.jspecify.annotations.NullMarked;

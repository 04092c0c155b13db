/** The controllers that make pods: ReplicaSet, Deployment, StatefulSet, DaemonSet and Job. */
@NullMarked
package dev.podrace.model.controlplane.workload;

import org.jspecify.annotations.NullMarked;

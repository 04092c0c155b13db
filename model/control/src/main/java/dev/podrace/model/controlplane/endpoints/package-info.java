/**
 * The endpoints controller: turns the status of a service's pods into addresses.
 *
 * <p>One periodic pass lists the pods and writes a service's endpoints. A pod that is terminal or
 * has no IP is left out. An endpoint is ready if its pod is Ready and is not being deleted, or if
 * the service publishes unready addresses.
 *
 * <p>It leaves out slices, ports, the conditions serving and terminating, and more than one
 * service.
 */
@NullMarked
package dev.podrace.model.controlplane.endpoints;

import org.jspecify.annotations.NullMarked;

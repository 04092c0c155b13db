/** The endpoints controller: turns the status of a service's pods into addresses. */
@NullMarked
package dev.podrace.model.controlplane.endpoints;

import org.jspecify.annotations.NullMarked;

/** The rules and scenarios of the controllers around the kubelet, and the rig that they share. */
@NullMarked
package dev.podrace.spec.controlplane;

import org.jspecify.annotations.NullMarked;

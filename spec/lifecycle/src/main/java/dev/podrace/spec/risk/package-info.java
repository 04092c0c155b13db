/**
 * What can happen to a user's workload on a kubelet and a control plane that work as they should.
 */
@NullMarked
package dev.podrace.spec.risk;

import org.jspecify.annotations.NullMarked;

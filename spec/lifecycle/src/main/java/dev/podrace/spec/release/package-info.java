/** The releases of the real kubelet, each as substitutes over the shipped one. */
@NullMarked
package dev.podrace.spec.release;

import org.jspecify.annotations.NullMarked;

/** Whether our kubelet could have published what a watch shows. */
@NullMarked
package dev.podrace.spec.conform;

import org.jspecify.annotations.NullMarked;

/** Whether our kubelet could have published what a watch shows. */
@NullMarked
package dev.podrace.audit.conform;

import org.jspecify.annotations.NullMarked;

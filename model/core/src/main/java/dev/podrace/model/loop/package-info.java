/**
 * The kubelet's passes. The {@link dev.podrace.model.assembly.Assembly} of them is what both
 * drivers run.
 *
 * <p>A stage ends wherever a pass can forget what it has read, and each pass leaves the write that
 * sets others going until last. Both keep the explorer's states few.
 */
@NullMarked
package dev.podrace.model.loop;

import org.jspecify.annotations.NullMarked;

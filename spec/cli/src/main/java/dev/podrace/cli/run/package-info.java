/** The commands that start a kubelet: run and node. */
@NullMarked
package dev.podrace.cli.run;

import org.jspecify.annotations.NullMarked;

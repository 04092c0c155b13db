/** The state behind pod networking: which sandboxes are set up, and who holds which address. */
@NullMarked
package dev.podrace.model.network;

import org.jspecify.annotations.NullMarked;

/** The shipped assembly as a model for the explorer, with the seams at which it can be changed. */
@NullMarked
package dev.podrace.spec.world;

import org.jspecify.annotations.NullMarked;

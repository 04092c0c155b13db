/** Two-actor tests for jcstress. Each result begins with the variant that was sampled. */
@NullMarked
package dev.podrace.stress.jcstress;

import org.jspecify.annotations.NullMarked;

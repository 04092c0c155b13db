/** The catalogue of upstream bugs, with the substitutes that put them back. */
@NullMarked
package dev.podrace.spec.race;

import org.jspecify.annotations.NullMarked;

/** The terms in which checks are written: rules, scenarios and races. */
@NullMarked
package dev.podrace.spec.check;

import org.jspecify.annotations.NullMarked;

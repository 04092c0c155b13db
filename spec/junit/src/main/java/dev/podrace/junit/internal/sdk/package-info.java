/**
 * Runs the Java Operator SDK's own code for one pass, or for one event. Only this package needs the
 * SDK.
 */
@NullMarked
package dev.podrace.junit.internal.sdk;

import org.jspecify.annotations.NullMarked;

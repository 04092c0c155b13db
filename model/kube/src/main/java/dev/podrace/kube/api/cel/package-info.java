/**
 * The part of CEL that definitions commonly use. Whatever it might get wrong is refused as not
 * implemented.
 */
@NullMarked
package dev.podrace.kube.api.cel;

import org.jspecify.annotations.NullMarked;

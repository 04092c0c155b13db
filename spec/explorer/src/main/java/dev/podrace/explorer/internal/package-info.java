/** Questions other than a search, for podrace's own modules. This is not public API. */
@NullMarked
package dev.podrace.explorer.internal;

import org.jspecify.annotations.NullMarked;

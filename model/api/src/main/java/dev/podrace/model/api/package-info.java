/**
 * The API server's store, for objects of any kind. A pass is handed a {@link
 * dev.podrace.model.api.View} of it, and the server's rules are in {@code WriteRules}.
 */
@NullMarked
package dev.podrace.model.api;

import org.jspecify.annotations.NullMarked;

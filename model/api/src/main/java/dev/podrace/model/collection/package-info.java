/** The immutable map in which the store, the components and the in-memory ports keep state. */
@NullMarked
package dev.podrace.model.collection;

import org.jspecify.annotations.NullMarked;

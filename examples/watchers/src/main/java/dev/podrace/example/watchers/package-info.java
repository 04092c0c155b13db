/** Controllers, each in a naive form and a correct one. */
@NullMarked
package dev.podrace.example.watchers;

import org.jspecify.annotations.NullMarked;

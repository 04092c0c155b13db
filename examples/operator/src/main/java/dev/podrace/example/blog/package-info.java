/** A small operator that can make each of five classic mistakes. */
@NullMarked
package dev.podrace.example.blog;

import org.jspecify.annotations.NullMarked;

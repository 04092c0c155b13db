/** A Java Operator SDK operator that runs one pod for each Website, and says whether it serves. */
@NullMarked
package dev.podrace.example.operator;

import org.jspecify.annotations.NullMarked;

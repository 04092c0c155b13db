/** Puts a controller of your own into a model of the explorer. */
@NullMarked
package dev.podrace.spec.controller;

import org.jspecify.annotations.NullMarked;

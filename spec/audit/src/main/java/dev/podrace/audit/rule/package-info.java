/**
 * What a watch of pods and events shows, and the rules that it can be held to. Values are spelt as
 * the API spells them, and a text that is absent is empty.
 */
@NullMarked
package dev.podrace.audit.rule;

import org.jspecify.annotations.NullMarked;

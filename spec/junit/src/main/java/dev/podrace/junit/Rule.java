package dev.podrace.junit;

import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** What must hold of a watcher's result, after every update or only at rest. */
record Rule<S extends @Nullable Object>(String name, BiPredicate<S, Truth> holds, boolean atRest) {}

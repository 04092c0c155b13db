package dev.podrace.explorer;

import org.jspecify.annotations.Nullable;

/** One actor starts its run or makes its next call, which a fault may strike. */
record Move(Actor actor, @Nullable Fault fault) {}

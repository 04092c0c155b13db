package dev.podrace.explorer.internal.replay;

import org.jspecify.annotations.Nullable;

/** One actor starts its run or makes its next call, which a fault may strike. */
public record Move(Agent actor, @Nullable Failure fault) {}

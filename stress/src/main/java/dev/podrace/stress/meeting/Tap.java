package dev.podrace.stress.meeting;

import dev.podrace.model.assembly.Part;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Code that runs around each call that an activity makes on a part. */
@FunctionalInterface
public interface Tap {
  /** Only makes the call. */
  Tap NONE = (part, access, original) -> original.get();

  /** Returns the reply. {@code original} makes the call that was asked for. */
  @Nullable Object call(Part<?, ?> part, Access access, Supplier<@Nullable Object> original);
}

package dev.podrace.model.memory;

import dev.podrace.model.pod.HookType;
import dev.podrace.model.port.HookResult;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** One hook of one container. It is under way until it has a result. */
public record HookRun(
    HookType type, Optional<Duration> timeout, boolean hangs, Optional<HookResult> result) {
  /** What can become of a hook that is under way. */
  public enum Fate {
    /** Unless it hangs. */
    SUCCEEDS,
    FAILS,
    /** Only if it has a timeout. */
    HANGS,
    /** Only if it has no timeout, as a postStart hook has not. */
    NEVER_ENDS,
    /** Only if it hangs. */
    TIMES_OUT
  }

  static HookRun begun(HookType type, Optional<Duration> timeout) {
    return new HookRun(type, timeout, false, Optional.empty());
  }

  HookRun within(Optional<Duration> asked) {
    return result.isPresent()
        ? this
        : new HookRun(
            type,
            Stream.concat(timeout.stream(), asked.stream()).min(Comparator.naturalOrder()),
            hangs,
            result);
  }

  HookRun after(Fate fate) {
    if (result.isPresent()) {
      return this;
    }
    return switch (fate) {
      case SUCCEEDS -> hangs ? this : ended(true, Duration.ZERO);
      case FAILS -> ended(false, Duration.ZERO);
      case HANGS -> new HookRun(type, timeout, hangs || timeout.isPresent(), result);
      case NEVER_ENDS -> new HookRun(type, timeout, hangs || timeout.isEmpty(), result);
      case TIMES_OUT -> hangs && timeout.isPresent() ? ended(false, timeout.orElseThrow()) : this;
    };
  }

  private HookRun ended(boolean succeeded, Duration took) {
    return new HookRun(type, Optional.empty(), false, Optional.of(new HookResult(succeeded, took)));
  }
}

package dev.podrace.explorer.internal.replay;

import java.util.function.Predicate;

/** A monitor, as the engine sees it: the calls that it watches, and how it follows them. */
public record Watcher(Slot<?> slot, Predicate<Object> watched, Update update) {
  /** How a monitor follows a call. */
  public interface Update {
    /** Returns the number of the monitor's next value, as a function of the state before. */
    Memo after(String actor, Object call, Reply reply);
  }
}

package dev.podrace.junit.internal.code;

import dev.podrace.junit.internal.store.Http;

/** Where the requests of a {@link LocalClient} go. */
public interface Line {
  /** Returns the reply, as {@link Http#reply} spells it. */
  String send(Http request);

  /** Returns if a watch that never delivers is harmless, and otherwise throws. */
  void watch();
}

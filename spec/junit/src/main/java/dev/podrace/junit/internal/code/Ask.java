package dev.podrace.junit.internal.code;

import dev.podrace.junit.internal.store.Text;
import java.util.List;

/** What code does next. */
public sealed interface Ask {
  /** It sends a request, whose reply is a {@link Text}. */
  record Send(Text request) implements Ask {}

  /** It reads its caches of these kinds, and gets a {@link Sight}. */
  record Look(List<String> resources) implements Ask {}

  /** It asks how often it has been retried, and gets an {@code Integer}. */
  record Attempts() implements Ask {}

  /**
   * Its pass is over.
   *
   * @param error the class of what it threw, if anything
   */
  record End(Ending how, String error) implements Ask {
    public static End of(Ending how) {
      return new End(how, "");
    }
  }

  /** How a pass can end. */
  enum Ending {
    DONE,
    /** It asks to be run again. */
    RESCHEDULED,
    /** It has let its object go, and is not run for it again. */
    FINALIZED,
    /** It throws, as it may for ever: it reports errors itself, or the API server refuses it. */
    REFUSED,
    /** It throws, and must stop doing so in the end. */
    FAILED,
    /** It throws what nothing catches. */
    CRASHED
  }
}

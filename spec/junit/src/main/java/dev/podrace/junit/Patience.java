package dev.podrace.junit;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;

/** How long to wait, in real time, for the API server and the code under test. */
record Patience(Duration limit) {
  static final Duration LEAST = Duration.ofMillis(100);
  private static final Duration BETWEEN_ATTEMPTS = Duration.ofMillis(5);

  /** Repeats the attempt until it has a result, or fails the test with the explanation. */
  <T> T until(Supplier<Optional<T>> attempt, Supplier<String> explanation) {
    return attempt.get().orElseGet(() -> retry(attempt, explanation));
  }

  private <T> T retry(Supplier<Optional<T>> attempt, Supplier<String> explanation) {
    try {
      // Awaitility's defaults are static, and a user's test may have changed them.
      return Awaitility.await()
          .pollInSameThread()
          .dontCatchUncaughtExceptions()
          .ignoreNoExceptions()
          .pollDelay(Duration.ZERO)
          .pollInterval(BETWEEN_ATTEMPTS)
          .atMost(limit)
          .until(attempt::get, Optional::isPresent)
          .orElseThrow();
    } catch (ConditionTimeoutException e) {
      throw new AssertionError(explanation.get() + " (Waited for " + limit.toMillis() + " ms.)", e);
    }
  }
}

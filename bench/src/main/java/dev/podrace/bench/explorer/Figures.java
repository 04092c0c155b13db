package dev.podrace.bench.explorer;

import dev.podrace.explorer.Engine;
import dev.podrace.explorer.Result;
import dev.podrace.explorer.Verdict;
import java.time.Duration;
import java.util.Locale;

/** Prints what was measured. */
@SuppressWarnings("AnnotateFormatMethod") // The annotation would be one more dependency.
final class Figures {
  private Figures() {}

  static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }

  static String format(String format, Object... values) {
    return String.format(Locale.ROOT, format, values);
  }

  static double seconds(Duration time) {
    return time.toNanos() / 1e9;
  }

  /** Prints the verdict and the sizes, a line each, which bench/parts/spin reads. */
  static void print(Result result) {
    print("%s in %.1f s", verdictOf(result), seconds(result.size().elapsed()));
    result.counterexample().ifPresent(run -> print("%d steps", run.steps().size()));
    print(
        "%d %s",
        result.size().depth() + 1,
        result.size().engine() == Engine.SETS ? "rounds by the set" : "levels");
    print("%d transitions", result.size().transitions());
    print("%d states", result.size().states());
  }

  static String verdictOf(Result result) {
    return result.verdict().name().toLowerCase(Locale.ROOT)
        + result.rule().or(result::limit).map(why -> " (" + why + ")").orElse("");
  }

  /** Ends the program with status 1 if a rule is broken. */
  static void requireNotViolated(Result result) {
    if (result.verdict() == Verdict.VIOLATED) {
      System.err.println("bench/run: " + result);
      System.exit(1);
    }
  }
}

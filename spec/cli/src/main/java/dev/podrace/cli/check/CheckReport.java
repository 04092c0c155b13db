package dev.podrace.cli.check;

import dev.podrace.cli.io.Text;
import java.nio.file.Path;
import java.util.Optional;

/** Takes the outcomes of {@code check} as they come. */
interface CheckReport {
  String NOTHING_TO_CHECK = "This shard has nothing to check.";

  /** Takes an outcome, with the file that holds its counterexample if that was saved. */
  void add(Outcome outcome, Optional<Path> saved);

  /** Ends the output. {@code --fail-fast} may have left some checks out. */
  void finish(int notRun);

  static String stoppedEarly(int notRun) {
    return "stopped at the first wrong verdict, with " + Text.count(notRun, "check") + " not run";
  }
}

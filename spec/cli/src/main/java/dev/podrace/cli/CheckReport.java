package dev.podrace.cli;

import java.nio.file.Path;
import java.util.Optional;

/** Takes the outcomes of {@code check} as they come. */
interface CheckReport {
  /** Takes an outcome, with the file that holds its counterexample if that was saved. */
  void add(Outcome outcome, Optional<Path> saved);

  void finish();
}

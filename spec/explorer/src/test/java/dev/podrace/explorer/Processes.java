package dev.podrace.explorer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs other programs for tests. */
final class Processes {
  private Processes() {}

  /** Requires the command to succeed, and returns all that it printed. */
  static String run(Path directory, Map<String, String> environment, String... command) {
    Path log = directory.resolve("output.log");
    ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
    builder.redirectErrorStream(true).redirectOutput(log.toFile());
    builder.environment().putAll(environment);
    try {
      Process process = builder.start();
      // Only so that a hang fails the build instead of stalling it.
      process.onExit().completeOnTimeout(process, 3, TimeUnit.MINUTES).join();
      boolean hung = process.isAlive();
      process.destroyForcibly();
      String output = Files.readString(log);
      assertThat(hung).as("%s hangs: %s", command[0], output).isFalse();
      assertThat(process.exitValue()).as("%s: %s", command[0], output).isZero();
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

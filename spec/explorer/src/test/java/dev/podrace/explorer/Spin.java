package dev.podrace.explorer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** A verifier that SPIN has generated from {@link Promela}'s text. */
final class Spin {
  private static final String REQUIRE = "PODRACE_REQUIRE_SPIN";

  private final Path directory;

  Spin(Path directory, String promela) throws IOException {
    this.directory = directory;
    Files.writeString(directory.resolve("systems.pml"), promela);
    // -o2 keeps the variables that only the C code or no one reads.
    Processes.run(directory, Map.of(), "spin", "-o2", "-a", "systems.pml");
    // Partial order reduction does not keep weak fairness. MA stores states exactly, as an
    // automaton; with its hash table, SPIN 6.5 circles an unfair cycle until its stack is full.
    Processes.run(
        directory,
        Map.of(),
        "gcc",
        "-O0",
        "-w",
        "-DNOREDUCE",
        "-DNFAIR=3",
        "-DMA=128",
        "-o",
        "pan",
        "pan.c");
  }

  /** Skips the test if a tool is missing, or fails it if SPIN is required. */
  static void assumeInstalled() {
    // SPIN itself runs gcc, as its preprocessor.
    boolean installed = isOnPath("spin") && isOnPath("gcc");
    if (System.getProperty(REQUIRE) != null || System.getenv(REQUIRE) != null) {
      assertThat(installed).as("%s is set, so spin and gcc must be on the PATH", REQUIRE).isTrue();
    }
    assumeTrue(installed, "the comparison with SPIN needs spin and gcc on the PATH");
  }

  /** Says whether a weakly fair run of the system breaks the claim. */
  boolean breaks(int system, int claim) {
    String pan = directory.resolve("pan").toString();
    Map<String, String> choice = Map.of("SYSTEM", Integer.toString(system));
    String report =
        Processes.run(directory, choice, pan, "-a", "-f", "-n", "-m50000", "-N", "claim" + claim);
    assertThat(report).doesNotContain("too small", "out of memory").containsPattern("errors: [01]");
    boolean broken = report.contains("errors: 1");
    if (broken) {
      assertThat(report).containsPattern("pan:1: (acceptance cycle|assertion violated)");
    }
    return broken;
  }

  private static boolean isOnPath(String program) {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
        .anyMatch(directory -> Files.isExecutable(Path.of(directory, program)));
  }
}

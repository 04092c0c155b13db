package dev.podrace.stress.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Plays the lab's scenarios on podrace, and holds each ending against that of kubelet 1.34.3.
 *
 * <p>An ending is the phase, the containers' states and exit codes, and the kinds of warning.
 * Restart counts, conditions and times are not compared. Nor are two things that are chance on any
 * kubelet: a mirror pod's last status and the number of mirror pods, which race its deletion, and a
 * lone Unhealthy event within 2 s of a container's exit, which the probe ran into.
 */
@InTheLab
class ScenariosIT {
  private static final Path SCENARIOS = Lab.SCRIPTS.resolve("scenarios");
  private static final Path OUTPUT = Path.of("target/lab").toAbsolutePath();
  private static final String AT_ONCE = "10";

  /** The node does these only in memory. */
  private static final Set<String> BEYOND_REAL_CONTAINERS =
      Set.of("ephemeral-container", "evicted-for-storage", "resize-in-place");

  @TestFactory
  Stream<DynamicTest> eachEndsAsOnTheKubelet() throws IOException {
    List<String> scenarios = chosen();
    List<String> record =
        new ArrayList<>(
            List.of(
                Lab.SCRIPTS.resolve("record").toString(), "-j", AT_ONCE, "-o", OUTPUT.toString()));
    scenarios.forEach(name -> record.add(SCENARIOS.resolve(name + ".json").toString()));
    try (Lab lab = Lab.up("scenarios", "--scheduler")) {
      String played = lab.run(record, "").output();
      return scenarios.stream().map(name -> dynamicTest(name, () -> judge(lab, name, played)));
    }
  }

  private static void judge(Lab lab, String scenario, String played) throws IOException {
    assertThat(played).contains("ok     " + scenario + " (");
    Recording ours = new Recording(OUTPUT.resolve("1.34.3").resolve(scenario));
    Differences.check(scenario, ours);
    Lab.Ran audit =
        lab.run(
            List.of(
                Lab.JAVA,
                "-XX:TieredStopAtLevel=1",
                "-jar",
                Lab.JAR,
                "audit",
                "--json",
                ours.folder().resolve("pods.json").toString(),
                ours.folder().resolve("events.json").toString()),
            "");
    assertThat(audit.status()).as("%s: %s", scenario, audit.output()).isZero();
    // Not even the bugs that audit forgives a real kubelet.
    String report = audit.output().replaceAll("(?m)^podrace: .*$", ""); // Such as: no events.
    assertThat(Lab.JSON.readTree(report).get("findings")).as(scenario).isEmpty();
  }

  private static List<String> chosen() throws IOException {
    String names = System.getProperty("stress.labScenarios", "");
    if (!names.isEmpty()) {
      return List.of(names.split(",", -1));
    }
    try (Stream<Path> files = Files.list(SCENARIOS)) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> file.getFileName().toString().replace(".json", ""))
          .filter(name -> !BEYOND_REAL_CONTAINERS.contains(name))
          .sorted()
          .toList();
    }
  }
}

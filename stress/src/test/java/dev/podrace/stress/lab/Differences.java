package dev.podrace.stress.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Set;

/** Where podrace differs from kubelet 1.34.3 on purpose. docs/node.md has the same list. */
final class Differences {
  private static final Set<String> READY_THROUGH_A_RESTART =
      Set.of("restart-ready-pod", "restart-startup-probe");

  private Differences() {}

  /** Fails unless the recording ends as the kubelet's does, and shows our repairs. */
  static void check(String scenario, Recording ours) throws IOException {
    Set<String> expected = Recording.ofTheKubelet(scenario).ending();
    Set<String> ending = ours.ending();
    if (scenario.equals("restart-startup-probe")) {
      // The kubelet probes a started container again, and kills it. We know that it has started.
      assertThat(expected.remove("warning Unhealthy")).isTrue();
    }
    if (!expected.contains("warning Unhealthy") && ours.probesFailOnlyAtExits()) {
      ending.remove("warning Unhealthy");
    }
    assertThat(ending).as(scenario).containsExactlyInAnyOrderElementsOf(expected);
    if (READY_THROUGH_A_RESTART.contains(scenario)) {
      assertThat(ours.readinessFlaps()).as("Ready flaps in " + scenario).isFalse();
    }
    if (scenario.equals("delete-grace-shortened")) {
      assertThat(Files.readString(ours.folder().resolve("timeline.txt")))
          .containsPattern(
              "(?s)StopContainer [^\\n]* timeout 60 .*StopContainer [^\\n]* timeout [23] ");
    }
  }
}

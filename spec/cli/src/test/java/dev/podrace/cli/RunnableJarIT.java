package dev.podrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A copy of the runnable jar, far from the checkout and with no launcher. */
class RunnableJarIT {
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  @TempDir static Path folder;

  @BeforeAll
  static void copyTheJar() throws Exception {
    Files.copy(Path.of("target", "podrace.jar"), folder.resolve("podrace.jar"));
    Files.writeString(folder.resolve("completion.bash"), podrace("completion"));
    Files.writeString(
        folder.resolve("web.yaml"),
        "{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: a, image: a}]}}");
  }

  @Test
  void givesHelpAndItsVersion() throws Exception {
    assertThat(podrace("--help")).contains("Usage: podrace", "completion");
    assertThat(podrace("--version")).matches("podrace \\d+\\.\\d+\\.\\d+\\S*\\n");
  }

  @Test
  void checksAManifestOfTheWorkingDirectory() throws Exception {
    assertThat(podrace("check", "-f", "web.yaml", "--budget", "0", "--json")).contains("\"holds\"");
  }

  @Test
  void bashCompletesCommandsOptionsRacesAndFiles() throws Exception {
    assertThat(completions("expl")).containsExactly("explain");
    assertThat(completions("check --bud")).containsExactly("--budget");
    assertThat(completions("explain relist-during-net"))
        .containsExactly("relist-during-network-setup");
    assertThat(completions("check -f we")).containsExactly("web.yaml");
    assertThat(completions("audit we")).containsExactly("web.yaml");
  }

  private static List<String> completions(String typed) throws Exception {
    String script =
        """
        source completion.bash
        COMP_LINE="podrace $1"; COMP_WORDS=($COMP_LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _complete_podrace 2>/dev/null
        printf '%s\\n' "${COMPREPLY[@]}"
        """;
    return run("bash", "-c", script, "bash", typed).lines().map(String::strip).toList();
  }

  private static String podrace(String... arguments) throws Exception {
    List<String> words = new ArrayList<>(List.of(JAVA, "-jar", "podrace.jar"));
    words.addAll(List.of(arguments));
    return run(words.toArray(String[]::new));
  }

  private static String run(String... words) throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(words)
            .directory(folder.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().put("XDG_CACHE_HOME", folder.toString());
    Process process = builder.start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as("the exit status after %s", out).isZero();
    return out;
  }
}

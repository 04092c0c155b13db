package dev.podrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.cli.check.Library;
import dev.podrace.cli.io.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Output that is lost never ends in success. */
class FullDiskTest {
  private static final String POD = "../../examples/pods/web.yaml";

  @TempDir Path cache;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--version",
        "--help",
        "list",
        "list --json",
        "completion",
        "check -f " + POD + " --budget 0 --json",
        "histories -f " + POD + " --budget 0 -o mermaid",
        "run -f " + POD,
        "audit ../../recordings/1.34.3/init-ok/pods.json.gz"
      })
  void everyCommandFails(String command) {
    PrintStream full =
        new PrintStream(
            new OutputStream() {
              @Override
              public void write(int b) throws IOException {
                throw new IOException("No space left on device");
              }
            },
            false,
            UTF_8);
    StringWriter err = new StringWriter();
    Console console =
        new Console(
            InputStream.nullInputStream(),
            new PrintWriter(full, true, UTF_8),
            new PrintWriter(err),
            Map.of("XDG_CACHE_HOME", cache.toString()),
            false,
            List.of("podrace"));

    assertThat(Podrace.run(Library.shipped(), console, command.split(" ", -1))).isEqualTo(2);
    assertThat(err.toString()).contains("standard output: cannot be written");
  }
}

package dev.podrace.cli.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podrace.cli.Ran;
import dev.podrace.cli.check.Library;
import dev.podrace.cli.io.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here starts a node: the adapters have their own tests, and the lab has the whole. */
class NodeCommandTest {
  private static final String CONFIG =
      """
      current-context: here
      clusters: [{name: c, cluster: {server: "http://127.0.0.1:1"}}]
      contexts: [{name: here, context: {cluster: c, user: u}}]
      users: [{name: u, user: {token: secret}}]
      """;

  @TempDir Path folder;

  @Test
  void onlyTheFileSaysWhereTheClientGoes() throws IOException {
    Path file = Files.writeString(folder.resolve("config"), CONFIG);
    Map<String, String> ambient =
        Map.of("kubernetes.master", "http://127.0.0.1:2", "http.proxy", "http://127.0.0.1:3");
    ambient.forEach(System::setProperty);
    try {
      var config = Kubeconfig.read(file).refresh();

      assertThat(config.getMasterUrl()).startsWith("http://127.0.0.1:1");
      assertThat(config.getHttpProxy()).isNull();
    } finally {
      ambient.keySet().forEach(System::clearProperty);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "current-context: elsewhere",
        "clusters: [{token: secret",
        "- 1",
        "users: [{name: a, user: secret}]"
      })
  void aFileThatNamesNoServerIsRefused(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("config"), text);

    assertThatThrownBy(() -> Kubeconfig.read(file))
        .isInstanceOf(BadInput.class)
        .hasMessageStartingWith(file + ": ")
        .hasMessageNotContaining("secret");
  }

  @Test
  void aServerThatIsNoUrlIsRefused() throws IOException {
    Path file = Files.writeString(folder.resolve("config"), CONFIG.replace("http", "ht tp"));

    assertThatThrownBy(() -> Kubeconfig.read(file)).hasMessageContaining("its server is not a URL");
  }

  @ParameterizedTest
  @CsvSource({
    "--node-ip=somewhere, is not an IP address",
    "--container-runtime-endpoint=tcp://127.0.0.1:1, must be like unix:///",
    "--hostname-override=a_b, cannot name a node",
    "--healthz-port=0, no such file"
  })
  void badUsageIsNamed(String option, String message) {
    Ran ran =
        Ran.run(
            Library.shipped(),
            folder,
            "node",
            "--kubeconfig",
            folder.resolve("absent").toString(),
            option);

    assertThat(ran.status()).isEqualTo(2);
    assertThat(ran.err()).contains(message);
  }
}

package dev.podrace.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.cli.Ran;
import dev.podrace.cli.check.Library;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Nothing here starts a cluster, which has its own tests. */
class ClusterCommandTest {
  @TempDir Path folder;

  @Test
  void aFileOfTheUsersOwnIsLeftAlone() throws IOException {
    Path file = Files.writeString(folder.resolve("config"), "kind: Config");
    Ran ran = Ran.run(Library.shipped(), folder, "cluster", "--write-kubeconfig", file.toString());
    assertThat(ran.status()).isEqualTo(2);
    assertThat(ran.err()).contains(file + ": exists, and is not as podrace wrote it");
    assertThat(file).hasContent("kind: Config");
  }

  @Test
  void aClusterNeedsANode() {
    Ran ran =
        Ran.run(
            Library.shipped(),
            folder,
            "cluster",
            "--nodes",
            "0",
            "--write-kubeconfig",
            folder.resolve("config").toString());
    assertThat(ran.status()).isEqualTo(2);
    assertThat(ran.err()).contains("--nodes: a cluster has from 1 to 100 nodes, not 0");
  }
}

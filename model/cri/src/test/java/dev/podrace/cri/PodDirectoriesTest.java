package dev.podrace.cri;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.pod.PodUid;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class PodDirectoriesTest {
  @TempDir Path root;

  @Test
  @EnabledOnOs(OS.LINUX)
  void aTreeDeeperThanAnyPathIsRemoved() throws IOException, InterruptedException {
    Path volume = Files.createDirectories(root.resolve("volumes/uid/data"));
    String deep = ("d".repeat(200) + "/").repeat(30);
    assertThat(new ProcessBuilder("mkdir", "-p", deep).directory(volume.toFile()).start().waitFor())
        .isZero();

    assertThat(
            new PodDirectories(root, new Specs(uid -> Optional.empty()))
                .ensureUnmounted(new PodUid("uid")))
        .isTrue();

    assertThat(root.resolve("volumes")).isEmptyDirectory();
  }
}

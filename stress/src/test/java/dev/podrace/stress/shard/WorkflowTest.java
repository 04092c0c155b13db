package dev.podrace.stress.shard;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A shard that the matrix left out would pass by never running. */
final class WorkflowTest {
  @Test
  void theNightlyMatrixListsEachShardOnce() throws IOException {
    String workflow = Files.readString(Path.of("../.github/workflows/nightly.yml"));
    Matcher command = Pattern.compile("--shard \\$\\{\\{ matrix.shard }}/(\\d+)").matcher(workflow);

    assertThat(command.find()).isTrue();
    assertThat(workflow)
        .contains(
            "shard: "
                + IntStream.rangeClosed(1, Integer.parseInt(command.group(1))).boxed().toList());
  }
}

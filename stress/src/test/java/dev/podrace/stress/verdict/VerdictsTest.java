package dev.podrace.stress.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.podrace.stress.verdict.Result.Variant;
import dev.podrace.stress.verdict.Result.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class VerdictsTest {
  @Test
  void theFileHasTheDocumentedShape(@TempDir Path directory) throws IOException {
    Verdicts verdicts = new Verdicts();
    verdicts.add(new Result("Cells: pairs", "lincheck", Variant.LOCK_FREE, Verdict.EXHAUSTED, 42));
    Path file = directory.resolve("verdicts.json");

    verdicts.save(file, "one");

    ObjectMapper json = new ObjectMapper();
    assertThat(json.readTree(file.toFile()))
        .isEqualTo(
            json.readTree(
                """
                {"version": 1, "run": "one", "results": [{"test": "Cells: pairs", "tool": "lincheck",
                  "variant": "lock-free", "verdict": "exhausted", "runs": 42}]}
                """));
  }

  @Test
  void theJvmsOfARunShareTheFileAndALaterRunReplacesIt(@TempDir Path directory) throws IOException {
    Path file = directory.resolve("verdicts.json");

    for (String run : List.of("earlier", "later", "later")) {
      Verdicts verdicts = new Verdicts();
      verdicts.add(new Result(run, "lincheck", Variant.LOCK_FREE, Verdict.BOUNDED, 1));
      verdicts.save(file, run);
    }

    assertThat(new ObjectMapper().readTree(file.toFile()).findValuesAsText("test"))
        .containsExactly("later", "later");
  }
}

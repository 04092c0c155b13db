package dev.podrace.stress.mutant;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A mutant that no longer fits the model would be noticed only at night. */
final class MutantsTest {
  @Test
  void eachIsOneEditThatCompiles(@TempDir Path classes) throws IOException {
    assertThat(Mutants.ALL).extracting(Mutant::name).doesNotHaveDuplicates();
    for (Mutant mutant : Mutants.ALL) {
      mutant.compileInto(classes);
    }
  }
}

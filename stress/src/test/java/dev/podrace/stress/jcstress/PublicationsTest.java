package dev.podrace.stress.jcstress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.stress.structure.Model;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openjdk.jcstress.infra.runners.TestList;

final class PublicationsTest {
  @Test
  void everyComponentHasATestThatJcstressKnows() {
    List<String> known =
        TestList.tests().stream().map(test -> test.substring(test.lastIndexOf('.') + 1)).toList();

    assertThat(known)
        .containsAll(Model.components().stream().map(type -> "Of" + type.getSimpleName()).toList());
  }
}

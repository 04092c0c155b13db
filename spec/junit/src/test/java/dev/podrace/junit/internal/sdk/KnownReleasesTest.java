package dev.podrace.junit.internal.sdk;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class KnownReleasesTest {
  @Test
  void anotherReleaseGetsNoVerdict() {
    for (String release : List.of("5.0.4", "5.4.0", "5.10.1", "6.1.0-SNAPSHOT")) {
      assertThatThrownBy(() -> Internals.requireKnown(release))
          .isInstanceOf(IllegalStateException.class)
          .hasMessageContaining("this is " + release);
    }
  }

  @Test
  void aKnownReleaseIsEntered() {
    assertThatCode(
            () -> List.of("5.1.0", "5.2.3", "5.3.5-SNAPSHOT").forEach(Internals::requireKnown))
        .doesNotThrowAnyException();
  }
}

package dev.podrace.cli.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.cli.Ran;
import dev.podrace.spec.race.Catalogue;
import dev.podrace.spec.race.Race;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The docs offer these runs as evidence, so they must go on replaying. */
class KeptCounterexamplesTest {
  static Stream<String> suspects() {
    return Catalogue.suspects().stream().map(Race::id);
  }

  @ParameterizedTest
  @MethodSource("suspects")
  void theRunStillBreaksItsRule(String race) {
    String file = "docs/counterexamples/" + race + ".json";

    Ran replay = Ran.run(Library.shipped(), Map.of(), false, "", "replay", "../../" + file);

    assertThat(replay.status())
        .as("to save it anew: bin/podrace explain %s --save %s", race, file)
        .isEqualTo(1);
  }
}

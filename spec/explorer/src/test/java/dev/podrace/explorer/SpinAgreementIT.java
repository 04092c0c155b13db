package dev.podrace.explorer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.explorer.internal.replay.Property;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Verdicts on random systems are SPIN's, on both engines, with and without lazy reads.
 *
 * <p>For more: {@code mvn test -pl spec/explorer -Dtest=SpinAgreementIT -Dpodrace.spinSeeds=2000}.
 */
class SpinAgreementIT {
  /** A verifier may have 255 process types, and a system has up to 5. */
  private static final int SYSTEMS_PER_VERIFIER = 40;

  private final Sample sample = new Sample("podrace.spinSeeds", 120);

  @Test
  void verdictsAgree(@TempDir Path directory) throws IOException {
    Spin.assumeInstalled();
    for (long first = sample.first(); first < sample.end(); first += SYSTEMS_PER_VERIFIER) {
      List<Blueprint> systems =
          LongStream.range(first, Math.min(sample.end(), first + SYSTEMS_PER_VERIFIER))
              .mapToObj(SpinAgreementIT::withoutDeadlock)
              .toList();
      Spin spin = new Spin(directory, Promela.of(systems, Claim.ON_CELLS));
      for (int i = 0; i < systems.size(); i++) {
        int system = i;
        sample.check(first + i, seed -> compare(systems.get(system), spin, system));
      }
    }
    for (Property.Kind kind : Property.Kind.values()) {
      sample.assertBothVerdicts(kind, 0.2);
    }
  }

  private void compare(Blueprint blueprint, Spin spin, int system) {
    for (int i = 0; i < Claim.ON_CELLS.size(); i++) {
      Claim claim = Claim.ON_CELLS.get(i);
      boolean broken = spin.breaks(system, i);
      sample.count(claim.kind(), broken);
      for (int way = 0; way < 4; way++) {
        boolean lazy = way % 2 == 1;
        Engine engine = way < 2 ? Engine.PLAIN : Engine.SETS;
        Model model = new BlueprintModel(blueprint, List.of(claim)).model;
        Result result = new Search(model).engine(engine).lazyReads(lazy).run();
        assertThat(result.verdict())
            .as("%s, %s, lazy reads %s: %s", claim.name(), engine, lazy, result)
            .isEqualTo(broken ? Verdict.VIOLATED : Verdict.HOLDS);
        assertThat(result.rule().orElse(claim.name())).isEqualTo(claim.name());
      }
    }
  }

  /** A deadlock would end the explorer's search before it had judged the claim. */
  private static Blueprint withoutDeadlock(long seed) {
    Blueprint blueprint = RandomBlueprints.basic(seed);
    Reference reference = new Reference(blueprint);
    return reference.reaches(reference::isDeadlocked) ? blueprint.withHeartbeat() : blueprint;
  }
}

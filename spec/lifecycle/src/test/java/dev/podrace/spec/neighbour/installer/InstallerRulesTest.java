package dev.podrace.spec.neighbour.installer;

import dev.podrace.model.controlplane.installer.Member;
import dev.podrace.spec.neighbour.Teeth;
import org.junit.jupiter.api.Test;

class InstallerRulesTest {
  @Test
  void anInstallerThatNeverSeesAMemberReadyNeverFinishes() {
    Teeth.assertBreaks(
        InstallerRules.ROLLOUT_FINISHES,
        new RolloutScenario(InstallerSetup.Substitutes.ofHealth(status -> Member.Health.PENDING)));
  }

  @Test
  void anInstallerThatIgnoresReadinessTakesASecondMemberDown() {
    Teeth.assertBreaks(
        InstallerRules.ROLLOUT_SPARES_THE_REST,
        new RolloutScenario(InstallerSetup.Substitutes.ofHealth(status -> Member.Health.READY)));
  }
}

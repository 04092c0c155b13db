package dev.podrace.spec.controlplane;

import dev.podrace.model.controlplane.installer.Member;
import org.junit.jupiter.api.Test;

class InstallerRulesTest {
  @Test
  void anInstallerThatNeverSeesAMemberReadyNeverFinishes() {
    Teeth.assertBreaks(
        InstallerRules.ROLLOUT_FINISHES,
        new RolloutScenario(InstallerVariant.judging(status -> Member.Health.PENDING)));
  }

  @Test
  void anInstallerThatIgnoresReadinessTakesASecondMemberDown() {
    Teeth.assertBreaks(
        InstallerRules.ROLLOUT_SPARES_THE_REST,
        new RolloutScenario(InstallerVariant.judging(status -> Member.Health.READY)));
  }
}

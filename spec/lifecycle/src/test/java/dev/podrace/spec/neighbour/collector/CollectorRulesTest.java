package dev.podrace.spec.neighbour.collector;

import dev.podrace.model.controlplane.collector.ApiObject;
import dev.podrace.model.port.PortException;
import dev.podrace.spec.neighbour.Teeth;
import org.junit.jupiter.api.Test;

class CollectorRulesTest {
  @Test
  void aLostPatchErrorGetsAnOrphanCollected() {
    Teeth.assertBreaks(
        CollectorRules.ONLY_GARBAGE_IS_COLLECTED, CollectorRaces.ORPHAN_PATCH_NOT_RETRIED.buggy());
  }

  @Test
  void deletingWithoutAPreconditionCollectsAnAdoptedPod() {
    Teeth.assertBreaks(
        CollectorRules.ONLY_GARBAGE_IS_COLLECTED,
        new CollectorScenario(
            real ->
                new ForwardingObjectApi(real) {
                  @Override
                  public void deleteUnchanged(ApiObject seen) {
                    list().stream()
                        .filter(now -> now.uid().equals(seen.uid()))
                        .forEach(real::deleteUnchanged);
                  }
                }));
  }

  @Test
  void aLostFinalizerErrorHoldsTheOwnerForEver() {
    Teeth.assertBreaks(
        CollectorRules.ORPHANING_FINISHES,
        new CollectorScenario(
            real ->
                new ForwardingObjectApi(real) {
                  @Override
                  public void removeOrphanFinalizer(String owner) {
                    quietly(() -> real.removeOrphanFinalizer(owner));
                  }
                }));
  }

  @Test
  void aLostDeletionErrorLeavesGarbage() {
    Teeth.assertBreaks(
        CollectorRules.NO_DANGLING_OWNER,
        new CollectorScenario(
            real ->
                new ForwardingObjectApi(real) {
                  @Override
                  public void deleteUnchanged(ApiObject seen) {
                    quietly(() -> real.deleteUnchanged(seen));
                  }
                }));
  }

  private static void quietly(Runnable call) {
    try {
      call.run();
    } catch (PortException lost) {
      // Losing it is the point.
    }
  }
}

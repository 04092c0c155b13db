package dev.podrace.spec.controlplane;

import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.Metadata;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.Patch;
import dev.podrace.model.api.Target;
import dev.podrace.model.api.View;
import dev.podrace.model.controlplane.collector.Collector;
import dev.podrace.model.port.PortException;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

@SuppressWarnings("unchecked")
class CollectorRulesTest {
  @Test
  void aLostPatchErrorGetsAnOrphanCollected() {
    Teeth.assertBreaks(
        CollectorRules.ONLY_GARBAGE_IS_COLLECTED, Teeth.buggy("gc-orphan-patch-not-retried"));
  }

  @Test
  void deletingWithoutAPreconditionCollectsAnAdoptedPod() {
    Teeth.assertBreaks(
        CollectorRules.ONLY_GARBAGE_IS_COLLECTED,
        new CollectorScenario(
            real ->
                Overriding.of(
                    View.class,
                    real,
                    "delete",
                    given -> real.delete(Target.of(((Target) given[0]).name()), Deletion.NOW))));
  }

  @Test
  void aLostFinalizerErrorHoldsTheOwnerForEver() {
    Teeth.assertBreaks(
        CollectorRules.ORPHANING_FINISHES,
        new CollectorScenario(
            real ->
                Overriding.of(
                    View.class,
                    real,
                    "patch",
                    given ->
                        given[1] instanceof Collector.DropFinalizer drop
                            ? quietly(() -> real.patch((Target) given[0], drop))
                            : real.patch((Target) given[0], (Patch<Metadata>) given[1]))));
  }

  @Test
  void aLostDeletionErrorLeavesGarbage() {
    Teeth.assertBreaks(
        CollectorRules.NO_DANGLING_OWNER,
        new CollectorScenario(
            real ->
                Overriding.of(
                    View.class,
                    real,
                    "delete",
                    given -> quietly(() -> real.delete((Target) given[0], Deletion.NOW)))));
  }

  private static Metadata quietly(Supplier<Metadata> call) {
    try {
      return call.get();
    } catch (PortException lost) {
      return Metadata.of(Name.of("lost"));
    }
  }
}

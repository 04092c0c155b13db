package dev.podrace.stress.structure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.podrace.model.Kubelet;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.stress.lincheck.Unshared;
import org.junit.jupiter.api.Test;

/** The model keeps each rule, and code that does not is refused. */
final class RulesTest {
  private static final JavaClasses OFFENDERS =
      new ClassFileImporter().importClasses(Offenders.class.getDeclaredClasses());

  @Test
  void lockFreeComponentsOnlyReadAndSwap() {
    assertThat(Rules.runByLockFreeComponents(Model.CLASSES))
        .extracting(JavaClass::getSimpleName)
        .contains("LockFreeCells", "PersistentMap", "CellPodWorkers", "Conditions");

    Rules.lockFreeCodeOnlyReadsAndSwaps(Model.CLASSES).check(Model.CLASSES);
  }

  @Test
  void hiddenSynchronizationIsRefused() {
    assertThatThrownBy(() -> Rules.lockFreeCodeOnlyReadsAndSwaps(OFFENDERS).check(OFFENDERS))
        .hasMessageContainingAll(
            "(5 times)",
            "InMethod takes a monitor",
            "InBlock takes a monitor",
            "Lock.unlock",
            "updateAndGet",
            "ConcurrentHashMap");
  }

  @Test
  void theLockFreeDriverTakesNoLock() {
    Rules.theLockFreeDriverTakesNoLock(type -> type.getPackageName().endsWith(".driver"))
        .check(Model.CLASSES);
    assertThatThrownBy(() -> Rules.theLockFreeDriverTakesNoLock(type -> true).check(OFFENDERS))
        .hasMessageContainingAll("InMethod takes a monitor", "Lock.unlock", "ConcurrentHashMap");
  }

  @Test
  void everyOperationIsOneStepOnCells() {
    Rules.anOperationIsOneStepOnCells().check(Model.CLASSES);
  }

  @Test
  void aSplitOperationIsRefused() {
    assertThatThrownBy(() -> Rules.anOperationIsOneStepOnCells().check(OFFENDERS))
        .hasMessageContaining("Split.increment() takes several steps");
  }

  @Test
  void everyFieldOfTheModelIsFinalVolatileOrGuarded() {
    Rules.fieldsAreFinalVolatileOrGuarded(type -> !type.isEquivalentTo(Kubelet.Builder.class))
        .check(Model.CLASSES);
  }

  @Test
  void unguardedFieldsAreRefused() {
    assertThatThrownBy(() -> Rules.fieldsAreFinalVolatileOrGuarded(type -> true).check(OFFENDERS))
        .hasMessageContainingAll("Fields.afterBlock", "Fields.inLambda", "Fields.viaHelper")
        .hasMessageNotContaining("Fields.guarded");
  }

  @Test
  void whatTheModelCheckerSkipsIsImmutable() {
    Rules.valuesAreImmutable(
            type ->
                Unshared.isValue(type.getName())
                    || type.getName().startsWith(PersistentMap.class.getName()))
        .check(Model.CLASSES);
  }

  @Test
  void mutableValuesAreRefused() {
    assertThatThrownBy(() -> Rules.valuesAreImmutable(type -> true).check(OFFENDERS))
        .hasMessageContainingAll("Fields.guarded> is not final", "compareAndSet", "Cell.get");
  }
}

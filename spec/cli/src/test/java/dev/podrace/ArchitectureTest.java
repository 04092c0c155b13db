package dev.podrace;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.podrace.model.driver.Stage;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The dependencies between modules, and between the model's three kinds of code. */
class ArchitectureTest {
  private static final String TESTS =
      ArchitectureTest.class.getProtectionDomain().getCodeSource().getLocation().getPath();
  private static final JavaClasses CODE =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains(TESTS))
          .importPackages("dev.podrace");

  private static final String MODEL = "dev.podrace.model..";
  private static final String KUBE = "dev.podrace.kube..";
  private static final String CRI = "dev.podrace.cri..";
  private static final String EXPLORER = "dev.podrace.explorer..";
  private static final String SPEC = "dev.podrace.spec..";
  private static final String AUDIT = "dev.podrace.audit..";
  private static final String CLI = "dev.podrace.cli..";

  @Test
  void theModelAndTheExplorerNeedOnlyTheJdk() {
    for (String module : List.of(MODEL, EXPLORER)) {
      classes()
          .that()
          .resideInAPackage(module)
          .should()
          .onlyDependOnClassesThat()
          .resideInAnyPackage(module, "java..", "org.jspecify..")
          .check(CODE);
    }
  }

  @Test
  void adaptersDoNotKnowTheChecksAndTheChecksDoNotKnowTheCommand() {
    noClasses()
        .that()
        .resideInAnyPackage(KUBE, CRI)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(EXPLORER, SPEC, AUDIT, CLI)
        .check(CODE);
    noClasses()
        .that()
        .resideInAnyPackage(SPEC, AUDIT)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(CLI)
        .check(CODE);
  }

  @Test
  void nothingImportsTheStressTestsOrTheBenchmarks() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.podrace.stress..", "dev.podrace.bench..")
        .check(CODE);
  }

  @Test
  void theKubeletDoesNotKnowItsNeighbours() {
    noClasses()
        .that(resideInAPackage(MODEL))
        .and()
        .resideOutsideOfPackage("dev.podrace.model.controlplane..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.podrace.model.controlplane..")
        .check(CODE);
  }

  @Test
  void theModelsPackagesHaveNoCycle() {
    slices().matching("dev.podrace.model.(**)").should().beFreeOfCycles().check(CODE);
  }

  /** The API is a thin layer over the engine, and the questions in "internal" use both. */
  @Test
  void theExplorersPackagesHaveNoCycle() {
    slices()
        .matching("dev.podrace.(**)")
        .should()
        .beFreeOfCycles()
        .check(CODE.that(resideInAPackage(EXPLORER)));
  }

  @Test
  void theChecksPackagesHaveNoCycle() {
    slices()
        .matching("dev.podrace.(**)")
        .should()
        .beFreeOfCycles()
        .check(CODE.that(resideInAnyPackage(SPEC, AUDIT)));
  }

  @Test
  void theLifecyclesFoldersImportOnlyFromThoseBeforeThem() {
    List<List<String>> layers =
        List.of(
            List.of("world", "controller"),
            List.of("rule", "fault"),
            List.of("narrate"),
            List.of("scenario"),
            List.of("release", "controlplane"),
            List.of("race", "history", "risk"));
    for (int layer = 0; layer < layers.size(); layer++) {
      for (String folder : layers.get(layer)) {
        String[] forbidden =
            layers.stream()
                .skip(layer)
                .flatMap(List::stream)
                .filter(other -> !other.equals(folder))
                .map(other -> "dev.podrace.spec." + other)
                .toArray(String[]::new);
        noClasses()
            .that()
            .resideInAPackage("dev.podrace.spec." + folder)
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(forbidden)
            .check(CODE);
      }
    }
  }

  @Test
  void theExplorerKeepsNothingInStaticFields() {
    fields()
        .that()
        .areStatic()
        .and()
        .areDeclaredInClassesThat()
        .resideInAPackage(EXPLORER)
        .should()
        .beFinal()
        .check(CODE);
  }

  @Test
  void theCommandLinesPackagesHaveNoCycle() {
    slices().matching("dev.podrace.cli.(**)").should().beFreeOfCycles().check(CODE);
    noClasses()
        .that()
        .resideInAPackage("dev.podrace.cli.*..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.podrace.cli")
        .check(CODE);
  }

  @Test
  void theDriverHasNoLifecycleLogic() {
    classes()
        .that()
        .resideInAPackage("dev.podrace.model.driver")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "dev.podrace.model.driver",
            "dev.podrace.model.component",
            "dev.podrace.model.collection",
            "java..",
            "org.jspecify..")
        .check(CODE);
  }

  /**
   * Threads, clocks and chance would be state that the explorer does not see. Two components keep
   * theirs in a concurrent table or an atomic, and read all of it out.
   */
  @Test
  void onlyCellsAndTheDriverTouchThreadsOrTime() {
    noClasses()
        .that()
        .resideInAPackage(MODEL)
        .and()
        .resideOutsideOfPackages("dev.podrace.model.cell", "dev.podrace.model.driver")
        .and()
        .haveNameNotMatching(".*\\.(LockingAddressPool|LockFreeHealthTracker)")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.util\\.concurrent\\..*|java\\.lang\\.Thread|java\\.util\\.Random|java\\.time\\.(Clock|Instant)")
        .orShould()
        .callMethod(System.class, "nanoTime")
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .check(CODE);
  }

  @Test
  void aPassKeepsNothingBetweenRuns() {
    classes().that().implement(Stage.class).should().beRecords().check(CODE);
    classes()
        .that()
        .resideInAnyPackage("dev.podrace.model.loop", "dev.podrace.model.shim")
        .should()
        .haveOnlyFinalFields()
        .check(CODE);
  }

  @Test
  void passesReachPortsOnlyThroughTheirInterfaces() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "dev.podrace.model.loop", "dev.podrace.model.shim", "dev.podrace.model.decision")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.podrace.model.memory")
        .check(CODE);
  }
}

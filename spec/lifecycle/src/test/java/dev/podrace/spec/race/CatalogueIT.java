package dev.podrace.spec.race;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.explorer.Progress;
import dev.podrace.explorer.Verdict;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.component.Concurrency;
import dev.podrace.spec.Searches;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.Scenario;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code podrace check}, which the build runs too, does not show of the catalogue. */
class CatalogueIT {
  private static final Effort LOCKING = Effort.DEFAULT.over(Concurrency.LOCKING);
  private static final Effort LOCK_FREE = Effort.DEFAULT.over(Concurrency.LOCK_FREE);

  static Stream<Named<Race>> races() {
    return Lists.concat(Catalogue.races(), Catalogue.suspects()).stream()
        .map(race -> Named.of(race.id(), race));
  }

  static Stream<Named<Scenario>> shipped() {
    return Stream.concat(
        races().map(race -> Named.of(race.getName(), race.getPayload().fixed())),
        Catalogue.surveys().stream().map(survey -> Named.of(survey.id(), survey.scenario())));
  }

  @ParameterizedTest
  @MethodSource("races")
  void theBugBreaksItsRuleOverLockingComponentsInARunThatReplays(Race race) {
    assertThat(Searches.assertBreaks(race.buggy(), LOCKING, race.rule()).steps()).isNotEmpty();
  }

  static Stream<Named<Race>> inFullAtNight() {
    return Catalogue.ofTheFourActivities().stream()
        .filter(race -> Catalogue.IN_FULL_AT_NIGHT.contains(race.id()))
        .map(race -> Named.of(race.id(), race));
  }

  @ParameterizedTest
  @MethodSource("inFullAtNight")
  @EnabledIfSystemProperty(
      named = "podrace.nightly",
      matches = "true",
      disabledReason = "nightly only")
  void theLargestHoldFromCreationAtFullGrain(Race race) {
    Searches.assertHolds(race.withShippedInFull().fixed(), LOCK_FREE);
  }

  @Test
  void theShippedCodeHasNeitherSuspectedBug() {
    assertThat(Catalogue.suspects())
        .isNotEmpty()
        .allSatisfy(suspect -> Searches.assertHolds(suspect.fixed(), LOCK_FREE));
  }

  @Test
  void bothImplementationsHaveTheSameStatesAtFullGrain() {
    assertSameStates(KubeletRaces.sandboxErrorAfterDelete().fixed());
  }

  @ParameterizedTest
  @MethodSource("shipped")
  @EnabledIfSystemProperty(
      named = "podrace.nightly",
      matches = "true",
      disabledReason = "nightly only")
  void bothImplementationsHaveTheSameStatesEverywhere(Scenario scenario) {
    assertSameStates(scenario);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"relist-during-network-setup", "teardown-without-netns", "ip-error-blocks-status"})
  void theVerdictsAreTheSameWithoutLazyReads(String id) {
    Race race =
        Catalogue.races().stream().filter(each -> each.id().equals(id)).findFirst().orElseThrow();
    Effort effort =
        new Effort(
            Concurrency.LOCK_FREE, OptionalInt.of(race.id().startsWith("ip") ? 2 : 1), false);

    assertThat(
            Searches.of(race.buggy(), effort).lazyReads(false).only(race.rule().id()).run().rule())
        .contains(race.rule().id());
    assertThat(Searches.of(race.fixed(), effort).lazyReads(false).run().verdict())
        .isEqualTo(Verdict.HOLDS);
  }

  private static void assertSameStates(Scenario scenario) {
    Progress locking = Searches.assertHolds(scenario, LOCKING).size();
    Progress lockFree = Searches.assertHolds(scenario, LOCK_FREE).size();

    assertThat(locking.states()).isEqualTo(lockFree.states());
    assertThat(locking.transitions()).isEqualTo(lockFree.transitions());
  }
}

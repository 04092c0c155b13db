package dev.podrace.spec.race;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.spec.Searches;
import dev.podrace.spec.release.Profile;
import dev.podrace.spec.release.Trait;
import dev.podrace.spec.rule.NodeRules;
import dev.podrace.spec.scenario.Ordered;
import dev.podrace.spec.world.Bound;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.Scenario;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each release's profile has its own races, and breaks no rule that they do not account for. */
class ProfilesIT {
  /**
   * The rules that a trait is known to break. docs/upstream.md says what the lab showed of each.
   */
  private static final Map<Trait, List<String>> BREAKS =
      Map.of(
          Trait.INIT_RESTART_COUNT_FALLS,
          List.of("removal-is-needed"),
          Trait.POST_START_FORGOTTEN,
          List.of("probes-wait-their-turn"),
          Trait.MIRROR_TERMINAL_BEFORE_STOP,
          List.of("ready-matches-containers", "no-kill-without-cause"),
          Trait.DEAD_CONTAINERS_COLLECTED,
          List.of("cache-newer-than-sync"),
          Trait.WAITING_REASON_KEPT,
          List.of("status-reaches-api"));

  private static Stream<Race> racesOf(Profile release) {
    List<String> ids = release.traits().stream().filter(Trait::isModelled).map(Trait::id).toList();
    return Catalogue.races().stream().filter(race -> ids.contains(race.id()));
  }

  private static Scenario on(Profile release, Race race) {
    return Ordered.changing(race.fixed(), release::applyTo).orElseThrow();
  }

  @ParameterizedTest
  @EnumSource(names = {"KUBELET_1_29", "KUBELET_1_34"})
  void eachOfItsRacesShowsUnderTheWholeProfile(Profile release) {
    assertThat(racesOf(release))
        .hasSizeGreaterThanOrEqualTo(9)
        .allSatisfy(race -> Searches.assertBreaks(on(release, race), Effort.DEFAULT, race.rule()));
  }

  @Test
  void aRaceIsGoneFromTheReleaseThatFixedIt() {
    Race race = PlegRaces.terminalPodIpLost();
    Searches.assertHolds(on(Profile.KUBELET_1_31, race), Effort.DEFAULT);
  }

  /**
   * The profiles of 1.30 and 1.33 differ from those of 1.29 and 1.34 in nothing that a shape shows.
   */
  @ParameterizedTest
  @EnumSource(names = {"KUBELET_1_29", "KUBELET_1_31", "KUBELET_1_32", "KUBELET_1_34"})
  @EnabledIfSystemProperty(named = "podrace.nightly", matches = "true")
  void noShapeOfPodBreaksAFurtherRule(Profile release) {
    Stream<String> byTraits =
        release.traits().stream().flatMap(trait -> BREAKS.getOrDefault(trait, List.of()).stream());
    List<String> known =
        Stream.concat(racesOf(release).map(race -> race.rule().id()), byTraits).toList();
    Bound[] waivers =
        NodeRules.all().stream()
            .filter(rule -> known.contains(rule.id()))
            .map(NodeRules::waiving)
            .toArray(Bound[]::new);
    assertThat(Shapes.all())
        .allSatisfy(
            shape ->
                Searches.assertHolds(
                    Ordered.changing(shape.scenario(), node -> release.applyTo(node).with(waivers))
                        .orElseThrow(),
                    Effort.DEFAULT));
  }
}

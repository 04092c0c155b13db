package dev.podrace.cli.check;

import dev.podrace.kube.Manifests;
import dev.podrace.spec.race.Race;
import dev.podrace.spec.race.Survey;
import dev.podrace.spec.release.Profile;
import dev.podrace.spec.rule.Rule;
import dev.podrace.spec.scenario.Ordered;
import dev.podrace.spec.scenario.UserPod;
import dev.podrace.spec.world.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One search to run.
 *
 * @param race the name of the race, the survey or the user's pod
 * @param mustBreak for a buggy variant, the rule that it is there to break
 * @param repair for one repair on its own, its description
 * @param pod the user's pod, if it is one
 */
record Check(
    String race,
    Scenario scenario,
    @Nullable Rule mustBreak,
    @Nullable String repair,
    Manifests.@Nullable Entry pod,
    Profile kubelet) {
  static final String BUGGY = "buggy";
  static final String FIXED = "fixed";

  Check(
      String race,
      Scenario scenario,
      @Nullable Rule mustBreak,
      @Nullable String repair,
      Manifests.@Nullable Entry pod) {
    this(race, scenario, mustBreak, repair, pod, Profile.SHIPPED);
  }

  /** Returns the buggy variant, the fixed one, and then each single repair. */
  static List<Check> of(Race race) {
    List<Check> checks = new ArrayList<>();
    checks.add(new Check(race.id(), race.buggy(), race.rule(), null, null));
    checks.add(new Check(race.id(), race.fixed(), null, null, null));
    race.singleRepairs()
        .forEach(
            (repair, scenario) -> checks.add(new Check(race.id(), scenario, null, repair, null)));
    return checks;
  }

  static Check of(Survey survey) {
    return new Check(survey.id(), survey.scenario(), null, null, null);
  }

  static Check of(Manifests.Entry pod, Library library) {
    return new Check(
        pod.manifest().name().name(), library.userPod().apply(pod.manifest()), null, null, pod);
  }

  /**
   * Returns the check with a release in the shipped kubelet's place, if it is of a pod or a survey.
   * A race that the release has must show under its whole profile, and is still held against the
   * repair.
   */
  Check on(Profile release, Library library) {
    if (release == Profile.SHIPPED) {
      return this;
    }
    if (pod != null) {
      return new Check(
          race, UserPod.scenario(pod.manifest(), release::applyTo), null, null, pod, release);
    }
    Optional<Race> bug = library.race(race);
    boolean shown =
        mustBreak != null
            && release.traits().stream()
                .anyMatch(trait -> trait.id().equals(race) && trait.isModelled());
    return Ordered.changing(bug.map(Race::fixed).orElse(scenario), release::applyTo)
        .filter(any -> bug.isEmpty() || shown)
        .map(changed -> new Check(race, changed, mustBreak, null, null, release))
        .orElse(this);
  }

  String variant() {
    return mustBreak == null ? FIXED : BUGGY;
  }

  String label() {
    return pod != null
        ? "pod " + race
        : race + " (" + (repair == null ? variant() : "one repair: " + repair) + ")";
  }
}

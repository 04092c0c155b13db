package dev.podrace.spec.race;

import dev.podrace.spec.rule.Rule;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.world.Scenario;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * An upstream bug: one scenario, with and without the substitute that puts the bug back.
 *
 * @param title the bug in one line
 * @param upstream the reports and fixes, each as "owner/repository#number", the first the main one
 * @param story what goes wrong, for someone who has never seen the code
 * @param repair what the shipped code does
 * @param rule what {@code buggy} must break
 * @param fixed the shipped code, untouched
 * @param singleRepairs where the shipped code has several repairs, each alone, by its description
 */
public record Race(
    String id,
    String title,
    List<String> upstream,
    String story,
    String repair,
    Rule rule,
    Scenario buggy,
    Scenario fixed,
    Map<String, Scenario> singleRepairs) {
  /** Copies the collections. */
  public Race {
    upstream = List.copyOf(upstream);
    singleRepairs = Collections.unmodifiableMap(new LinkedHashMap<>(singleRepairs));
  }

  /** Returns a copy whose shipped variant starts from the pods' creation, at full grain. */
  Race withShippedInFull() {
    return new Race(
        id,
        title,
        upstream,
        story,
        repair,
        rule,
        buggy,
        ((NodeScenario) fixed).inFull(),
        singleRepairs);
  }
}

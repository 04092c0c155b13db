package dev.podrace.spec.race;

import dev.podrace.spec.rule.Rule;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.world.Substitute;
import java.util.List;
import java.util.Map;

/** Makes a race of a node's scenario and a substitute. */
final class Races {
  /** What the catalogue says of a race. Upstream's numbers are in {@code repository}. */
  record Entry(
      String id,
      String title,
      String repository,
      List<Integer> upstream,
      String story,
      String repair) {
    Entry(String id, String title, List<Integer> upstream, String story, String repair) {
      this(id, title, "kubernetes/kubernetes", upstream, story, repair);
    }
  }

  private Races() {}

  static Race onNode(Entry entry, Rule rule, NodeScenario shipped, Substitute bug) {
    return new Race(
        entry.id(),
        entry.title(),
        entry.upstream().stream().map(number -> entry.repository() + "#" + number).toList(),
        entry.story(),
        entry.repair(),
        rule,
        shipped.substitute(bug),
        shipped,
        Map.of());
  }
}

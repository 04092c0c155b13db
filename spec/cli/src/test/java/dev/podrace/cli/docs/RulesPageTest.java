package dev.podrace.cli.docs;

import dev.podrace.audit.rule.WatchRule;
import dev.podrace.model.cell.Lists;
import dev.podrace.spec.race.Catalogue;
import dev.podrace.spec.rule.NodeRules;
import dev.podrace.spec.rule.Rule;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RulesPageTest {
  @Test
  void theRulesPageIsCurrent() throws IOException {
    GeneratedPage.assertCurrent(
        "rules.md",
        """
        # The rules

        A **safety** rule is broken by a state or a step. A **liveness** rule is broken by a weakly fair run
        that goes on for ever after its last disturbance. [What a check proves](guarantees.md) has the limits.
        """
            + section(
                "Everywhere",
                "The explorer checks these in every scenario.",
                List.of(Rule.NO_CRASH, Rule.NO_DEADLOCK))
            + section(
                "A node",
                "All are checked in every scenario that has a kubelet, `check -f` included.",
                NodeRules.all())
            + section(
                "The neighbours",
                "Each [neighbour's](neighbours.md) rules are checked in all its scenarios.",
                Lists.without(
                    Catalogue.rules().subList(2, Catalogue.rules().size()),
                    NodeRules.all()::contains))
            + section(
                "A watch",
                "[`audit`](audit.md) applies these. A name from above is the same property, in the form that a watch can see.",
                Stream.of(WatchRule.values())
                    .map(rule -> Rule.safety(rule.id(), rule.statement()))
                    .toList()));
  }

  private static String section(String title, String scope, List<Rule> rules) {
    StringBuilder text =
        new StringBuilder(
            "\n## " + title + "\n\n" + scope + "\n\n| Rule | Kind | Statement |\n|---|---|---|\n");
    for (Rule rule : rules) {
      text.append(
          "| `%s` | %s | %s |\n"
              .formatted(rule.id(), rule.kind().name().toLowerCase(Locale.ROOT), rule.statement()));
    }
    return text.toString();
  }
}

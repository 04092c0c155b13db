package dev.podrace.cli.report;

import static dev.podrace.cli.report.Html.add;

import dev.podrace.cli.io.Text;
import dev.podrace.spec.risk.Assessment;
import dev.podrace.spec.risk.Risk;
import java.util.Optional;
import org.jsoup.nodes.Element;

/**
 * The risks of a user's workload. A result file from before they were searched shows none of this.
 */
final class RiskView {
  private RiskView() {}

  /** Adds their count to a row's name. */
  static void addCount(Element name, Report.Entry entry) {
    of(entry)
        .map(found -> found.risks().size())
        .filter(count -> count > 0)
        .ifPresent(
            count -> add(Html.say(name, " "), "strong.risk-count", Text.count(count, "risk")));
  }

  static void addTo(Element body, Report.Entry entry) {
    of(entry)
        .ifPresent(
            found -> {
              Element section = add(body, "section.risks");
              add(section, "h3", "What can happen to this workload");
              if (found.risks().isEmpty()) {
                add(section, "p", "No risk was found.");
              }
              found.risks().forEach(risk -> addRisk(add(section, "div.risk"), risk));
              found.unjudged().forEach(reason -> add(section, "p.lead", "Not judged: " + reason));
              add(
                  section,
                  "p.lead",
                  "Bounds: "
                      + String.join(" ", Assessment.BOUNDS.stream().map(Text::sentence).toList()));
            });
  }

  private static void addRisk(Element parent, Risk risk) {
    Element lead = add(parent, "p");
    add(lead, "code", risk.id());
    Html.say(lead, " " + risk.summary());
    Element steps = add(parent, "ol");
    risk.steps().forEach(step -> add(steps, "li", step));
    Element change = add(parent, "p");
    add(change, "strong", "Change: ");
    Html.say(change, risk.advice());
    add(parent, "p.lead", "Assumed: " + risk.assumes());
  }

  private static Optional<Assessment> of(Report.Entry entry) {
    return entry.finished().findFirst().map(Searched::assessment);
  }
}

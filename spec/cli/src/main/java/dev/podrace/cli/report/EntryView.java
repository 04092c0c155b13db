package dev.podrace.cli.report;

import static dev.podrace.cli.report.Html.add;

import dev.podrace.cli.io.Json;
import dev.podrace.cli.io.Text;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;

/** A race, a survey or a pod: one row, which opens into its story, its runs and its bounds. */
final class EntryView {
  private static final String NOT_RUN = "not run";
  private static final String WITH_BUG = "With the bug";
  private static final String SHIPPED = "podrace's code";

  private final Report.Entry entry;
  private final Subject subject;
  private final String checkedCode;

  private EntryView(Report report, Report.Entry entry) {
    this.checkedCode = checkedCode(report, entry.subject());
    this.entry = entry;
    this.subject = entry.subject();
  }

  /** A race is held against the repair, whatever release was asked for. */
  private static String checkedCode(Report report, Subject subject) {
    return report
        .release()
        .filter(any -> subject.bug() == null)
        .map(each -> "Profile " + each)
        .orElse(SHIPPED);
  }

  /** Each cell has its own label too, for a screen reader and a narrow screen. */
  static void addColumns(Element list, Report report, Subject first) {
    Element columns = add(list, "div.columns").attr("aria-hidden", "true");
    add(
        columns,
        "span.name",
        first.bug() != null ? "Race" : first.pod() != null ? "Pod" : "Survey");
    if (first.bug() != null) {
      add(columns, "span.upstream", "Upstream");
      add(columns, "span.buggy", WITH_BUG);
    }
    add(columns, "span.fixed", checkedCode(report, first));
    add(columns, "span.states", "States");
    add(columns, "span.time", "Time");
  }

  static Element addTo(Element list, Report report, Report.Entry entry) {
    EntryView view = new EntryView(report, entry);
    Element details = add(list, "details.entry").attr("data-labels", view.labels());
    view.addSummary(add(details, "summary"));
    view.addBody(add(details, "div.body"));
    return details;
  }

  /** Returns what the filter matches whole, because a story may have the same words. */
  private String labels() {
    return Stream.concat(
            entry.kind().stream(),
            entry.searches().stream().map(each -> each.map(Searched::verdict).orElse(NOT_RUN)))
        .distinct()
        .collect(Collectors.joining(","));
  }

  private void addSummary(Element summary) {
    Element name = add(summary, "span.name");
    add(name, "span.title", subject.title() + " ");
    add(name, "code", subject.name());
    RiskView.addCount(name, entry);
    Subject.Bug bug = subject.bug();
    if (bug != null) {
      Html.say(
          cell(summary, "upstream", "Upstream"),
          bug.upstream().isEmpty()
              ? "not reported"
              : bug.upstream().get(0).replace("kubernetes/kubernetes#", "#"));
      Element buggy = cell(summary, "buggy", WITH_BUG);
      addVerdict(buggy, 0);
      entry.kind().ifPresent(kind -> add(Html.say(buggy, " "), "span.kind", kind + " rule"));
      add(Html.say(buggy, " "), "code", bug.rule());
    }
    int shipped = bug == null ? 0 : 1;
    Element fixed = cell(summary, "fixed", checkedCode);
    addVerdict(fixed, shipped);
    entry.searches().stream()
        .skip(shipped + 1L)
        .map(Report::standingOf)
        .max(Standing::compareTo)
        .filter(worst -> worst != Standing.RIGHT && entry.searches().get(shipped).isPresent())
        .ifPresent(worst -> Html.badge(fixed, worst, "a single repair"));
    Optional<Searched> search = entry.searches().get(shipped);
    Html.say(cell(summary, "states", "States"), search.map(EntryView::states).orElse("–"));
    Html.say(cell(summary, "time", "Time"), search.map(EntryView::time).orElse("–"));
  }

  private static Element cell(Element summary, String column, String label) {
    Element cell = add(summary, "span." + column);
    add(cell, "span.label", " " + label + " ");
    return cell;
  }

  private void addVerdict(Element parent, int variant) {
    Optional<Searched> search = entry.searches().get(variant);
    Standing standing = Report.standingOf(search);
    String words = search.map(Searched::verdict).orElse(NOT_RUN);
    if (standing == Standing.RIGHT && subject.variants().get(variant).buggy()) {
      words = "breaks";
    }
    Html.badge(parent, standing, standing == Standing.WRONG ? "failed: " + words : words);
  }

  private void addBody(Element body) {
    Subject.Bug bug = subject.bug();
    if (bug != null) {
      addStory(add(body, "div.story"), bug);
    }
    RiskView.addTo(body, entry);
    for (int i = 0; i < entry.searches().size(); i++) {
      String variant = nameOf(i);
      entry.searches().get(i).ifPresent(search -> addFindings(body, variant, search));
    }
    Element facts = add(body, "div.story");
    addSearches(add(facts, "div"));
    addBounds(add(facts, "div"));
  }

  private void addStory(Element story, Subject.Bug bug) {
    Element wrong = add(story, "div");
    add(wrong, "h3", "What goes wrong");
    add(wrong, "p", bug.story());
    Element reports =
        add(wrong, "p.reports", bug.upstream().isEmpty() ? "Not reported upstream." : "");
    for (String report : bug.upstream()) {
      if (report.matches("[\\w.-]+/[\\w.-]+#\\d+")) {
        add(reports, "a", report).attr("href", Text.link(report));
      } else {
        add(reports, "span", report);
      }
      Html.say(reports, " ");
    }
    Element repair = add(story, "div");
    add(repair, "h3", "The repair");
    add(repair, "p", bug.repair());
    add(
        add(repair, "p.lead", "In a terminal: "),
        "code",
        "podrace explain " + Text.shellQuote(subject.name()));
  }

  private static void addFindings(Element body, String variant, Searched search) {
    if (search.problem() != null) {
      add(body, "p.problems." + Json.name(search.standing()), variant + ": " + search.problem());
    }
    Diagram diagram = search.counterexample();
    if (diagram != null) {
      String heading = variant + ": the shortest run that breaks the rule";
      add(body, "h3", heading);
      DiagramView.addTo(body, diagram);
    }
  }

  private void addSearches(Element parent) {
    add(parent, "h3", "Searches");
    Element table = Html.table(parent, "Searches", "Code", "Verdict", "States", "Time");
    for (int i = 0; i < entry.searches().size(); i++) {
      Optional<Searched> search = entry.searches().get(i);
      Element row = Html.row(table, nameOf(i));
      addVerdict(add(row, "td"), i);
      add(row, "td.number", search.map(EntryView::states).orElse("–"));
      add(row, "td.number", search.map(EntryView::time).orElse("–"));
    }
  }

  /** Lists each bound once, and says whose it is unless all the searches have it. */
  private void addBounds(Element parent) {
    List<String> bounds =
        entry.finished().flatMap(each -> each.bounds().stream()).distinct().toList();
    if (!bounds.isEmpty()) {
      add(parent, "h3", "Bounds");
      Element list = add(parent, "ul.bounds");
      for (String bound : bounds) {
        List<String> owners =
            entry
                .finished()
                .filter(each -> each.bounds().contains(bound))
                .map(each -> nameOf(each.variant()))
                .toList();
        Element item = add(list, "li", Text.sentence(bound));
        if (owners.size() < entry.finished().count()) {
          add(item, "i", " (" + String.join("; ", owners) + ")");
        }
      }
    }
    Subject.Pod pod = subject.pod();
    if (pod != null && !pod.unmodelled().isEmpty()) {
      add(parent, "h3", "Not modelled, so checked as if absent");
      Element list = add(parent, "ul");
      pod.unmodelled().forEach(path -> add(add(list, "li"), "code", path));
    }
  }

  private String nameOf(int index) {
    Subject.Variant variant = subject.variants().get(index);
    if (variant.repair() != null) {
      return "One repair alone: " + variant.repair();
    }
    return variant.buggy() ? WITH_BUG : checkedCode;
  }

  private static String states(Searched search) {
    return Text.number(search.states());
  }

  private static String time(Searched search) {
    return Text.seconds(Duration.ofMillis(search.millis()));
  }
}

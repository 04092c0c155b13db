package dev.podrace.cli.report;

import static dev.podrace.cli.report.Html.add;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jsoup.nodes.Element;

/**
 * A sequence diagram: a lane for each actor, then one for each party that they call. With no script
 * it shows every step and the last state; {@code page.js} lets a reader step through it.
 */
final class DiagramView {
  /** As many as {@code page.css} has. */
  private static final int HUES = 6;

  /** Parties beyond this many lanes go without, the least called first. */
  private static final int ROOM = 10;

  private final Diagram diagram;
  private final List<Diagram.Step> steps;
  private final List<String> actors;
  private final List<String> parties;

  private DiagramView(Diagram diagram) {
    this.diagram = diagram;
    this.steps = diagram.steps();
    this.actors = steps.stream().map(Diagram.Step::lane).distinct().toList();
    List<String> called = steps.stream().map(Diagram.Step::party).filter(Objects::nonNull).toList();
    this.parties =
        called.stream()
            .distinct()
            .sorted(Comparator.comparingInt(party -> -Collections.frequency(called, party)))
            .limit(Math.max(0, ROOM - actors.size()))
            .toList();
  }

  static void addTo(Element parent, Diagram diagram) {
    DiagramView view = new DiagramView(diagram);
    Element player =
        add(parent, "div.player")
            .attr("role", "group")
            .attr("aria-label", "A run that breaks " + diagram.rule());
    view.addChart(add(player, "div.chart"));
    view.addSide(add(player, "div.side"));
  }

  /** The page's policy forbids a style attribute, so each place needs a rule. */
  static String laneStyles(Element page) {
    int most = page.select(".lanes").stream().mapToInt(Element::childrenSize).max().orElse(0);
    return IntStream.rangeClosed(0, most)
        .mapToObj(i -> ".of-#{--of:#}.at-#{--at:#}.to-#{--to:#}\n".replace("#", "" + i))
        .collect(Collectors.joining());
  }

  private int lanes() {
    return actors.size() + parties.size();
  }

  private void addChart(Element chart) {
    chart.addClass("of-" + lanes());
    add(chart, "p.setting", diagram.setting());
    Element lanes = add(chart, "div.lanes").attr("aria-hidden", "true");
    for (int i = 0; i < actors.size(); i++) {
      add(lanes, "span.lane.hue-" + i % HUES, actors.get(i));
    }
    parties.forEach(party -> add(lanes, "span.lane.party", party));
    int loop = Objects.requireNonNullElse(diagram.loopStart(), steps.size());
    addSteps(add(chart, "ol.steps"), 0, loop);
    if (loop < steps.size()) {
      Element frame = add(chart, "div.loop");
      add(frame, "p.mark", "↻ These steps repeat for ever");
      addSteps(add(frame, "ol.steps").attr("start", "" + (loop + 1)), loop, steps.size());
    }
    Element broken = add(chart, "p.broken");
    add(broken, "strong", ending(loop) + " the " + diagram.kind() + " rule ");
    add(broken, "code", diagram.rule());
    add(broken, "span", " " + diagram.statement());
  }

  private String ending(int loop) {
    if (diagram.loopStart() == null) {
      return steps.isEmpty() ? "From the start, this breaks" : "Step " + steps.size() + " breaks";
    }
    return loop < steps.size()
        ? "Back to step " + (loop + 1) + ", for ever. That breaks"
        : "Nothing more happens. That breaks";
  }

  private void addSteps(Element list, int from, int to) {
    for (int i = from; i < to; i++) {
      Diagram.Step step = steps.get(i);
      int at = actors.indexOf(step.lane());
      Element item = add(list, "li.step.at-" + at + ".hue-" + at % HUES);
      if (2 * at + 1 > lanes()) {
        item.addClass("leftwards"); // Its words have more room on that side.
      }
      add(item, "span.n", "" + (i + 1)).attr("aria-hidden", "true");
      Element track = add(item, "div.track");
      Element words = add(track, "p.words");
      add(words, "b.who", step.lane() + " ");
      if (step.fault() != null) {
        add(words, "span.flag.fault", "Fault: " + step.fault());
        Html.say(words, " ");
      }
      Html.say(words, step.text());
      if (diagram.loopStart() == null && i == steps.size() - 1) {
        item.addClass("breaking");
        add(Html.say(words, " "), "span.flag", "breaks the rule");
      }
      if (step.party() != null && parties.contains(step.party())) {
        add(track, "span.arrow.to-" + (actors.size() + parties.indexOf(step.party())));
      }
    }
  }

  private void addSide(Element side) {
    Element controls = add(side, "div.controls").attr("hidden", true);
    addButton(controls, "first", "Start", "⇤");
    addButton(controls, "back", "Previous step", "←");
    add(controls, "span.count");
    addButton(controls, "next", "Next step", "→");
    addButton(controls, "last", "Last step", "⇥");
    add(side, "p.hint", "Step with ← and →, or click a step.").attr("hidden", true);
    add(side, "p.spoken").attr("aria-live", "polite");
    List<String> before = diagram.before();
    Element scene = Panels.addTo(side, before, before);
    for (Diagram.Step step : steps) {
      scene.attr("hidden", true);
      scene = Panels.addTo(side, before, step.after());
      before = step.after();
    }
  }

  private static void addButton(Element controls, String move, String label, String sign) {
    add(controls, "button", sign)
        .attr("type", "button")
        .attr("data-move", move)
        .attr("aria-label", label)
        .attr("title", label);
  }
}

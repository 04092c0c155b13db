package dev.podrace.cli.check;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Json;
import dev.podrace.cli.io.Text;
import dev.podrace.kube.Manifests;
import dev.podrace.kube.node.StatusMapping;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.spec.history.Histories;
import dev.podrace.spec.history.StatusGraph;
import dev.podrace.spec.history.StatusLine;
import dev.podrace.spec.scenario.Ladder;
import dev.podrace.spec.world.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Prints a pod's statuses. Text and Mermaid show single steps; JSON has those that skip updates
 * too.
 */
record HistoriesOutput(
    Console console,
    Manifests.Entry pod,
    Ladder.Rung rung,
    Histories histories,
    StatusGraph graph) {
  private static final String BOUNDS = "Bounds (there may be other statuses beyond them)";
  private static final List<String> USUAL =
      List.of(PodCondition.INITIALIZED, PodCondition.CONTAINERS_READY, PodCondition.READY);

  void summary() {
    console.line(
        "Pod "
            + pod.manifest().name()
            + " can show "
            + Text.number(graph.nodes().size())
            + " statuses.");
    console.blank();
    List<PodStatus> all = graph.nodes().stream().map(StatusGraph.Node::status).toList();
    List<ContainerState> states =
        all.stream()
            .flatMap(each -> each.allContainerStatuses().stream())
            .map(ContainerStatus::state)
            .distinct()
            .toList();
    row(
        "Phases:     ",
        all.stream().map(each -> each.phase().apiName() + Words.because(each.reason())));
    row(
        "Waiting:    ",
        states.stream()
            .filter(ContainerState.Waiting.class::isInstance)
            .map(each -> ((ContainerState.Waiting) each).reason()));
    row(
        "Exits:      ",
        states.stream()
            .filter(ContainerState.Terminated.class::isInstance)
            .map(ContainerState.Terminated.class::cast)
            .map(exit -> exit.exitCode() + Words.because(exit.reason())));
    row(
        "Conditions: ",
        all.stream()
            .flatMap(each -> each.conditions().stream())
            .filter(each -> !USUAL.contains(each.type()) && !each.reason().isEmpty())
            .map(each -> each.type() + Words.because(each.reason())));
    console.blank();
    console.paragraph(
        "",
        BOUNDS
            + ": "
            + String.join(
                "; ",
                Lists.concat(
                    Outcome.unmodelled(pod),
                    List.of(
                        histories.isComplete()
                            ? LadderOptions.advice(rung)
                            : "the search is incomplete, so some statuses are missing",
                        "-o text lists them all")))
            + ".");
    console.line("For how a status comes about, add --reach and its words, as in --reach Failed.");
  }

  private void row(String title, Stream<String> values) {
    String text = values.distinct().sorted().collect(Collectors.joining(", "));
    console.paragraph(title, text.isEmpty() ? "none" : text);
  }

  void text() {
    console.line(
        "Pod "
            + pod.manifest().name()
            + ": "
            + Text.number(graph.nodes().size())
            + " statuses. After each come those that can be next; a watch may skip any.");
    console.blank();
    for (int number = 0; number < graph.nodes().size(); number++) {
      int from = number;
      console.paragraph(String.format(Locale.ROOT, "%4d  ", number), line(number));
      String next =
          graph.steps().stream()
              .filter(step -> step.get(0) == from)
              .map(step -> step.get(1).toString())
              .collect(Collectors.joining(", "));
      if (!next.isEmpty()) {
        console.paragraph("      -> ", next);
      }
    }
    console.blank();
    console.line(BOUNDS);
    bounds().forEach(bound -> console.paragraph("  - ", bound));
  }

  void mermaid() {
    console.line("flowchart TD");
    for (int number = 0; number < graph.nodes().size(); number++) {
      console.line("  s" + number + "[\"" + label(line(number)).replace("; ", "<br>") + "\"]");
    }
    graph.steps().forEach(step -> console.line("  s" + step.get(0) + " --> s" + step.get(1)));
    // A node and not a comment, so that the picture shows them too.
    console.line(
        bounds().stream()
            .map(HistoriesOutput::label)
            .collect(Collectors.joining("<br>", "  bounds[\"" + BOUNDS + "<br>", "\"]")));
  }

  /** A condition's type and a field's name are the user's text. */
  private static String label(String text) {
    return Pattern.compile("[^\\w ,;.()/-]")
        .matcher(text)
        .replaceAll(found -> "#" + found.group().codePointAt(0) + ";");
  }

  void json() {
    ObjectNode document =
        Json.document("podrace-histories")
            .put("pod", pod.manifest().name().toString())
            .put("complete", histories.isComplete())
            .put("budget", rung.budget())
            .put("order", Json.name(rung.order()))
            .put("states", histories.states());
    document.set("bounds", Json.tree(bounds()));
    ArrayNode nodes = document.putArray("nodes");
    for (StatusGraph.Node node : graph.nodes()) {
      ObjectNode entry = nodes.addObject();
      entry.set("status", Json.tree(StatusMapping.toApi(pod.manifest().spec(), node.status())));
      entry.put("deleting", node.deleting()).put("gone", node.gone());
    }
    // There are tens of thousands, and the usual layout would give each four lines.
    document.putRawValue("edges", new RawValue(Json.tree(graph.edges()).toString()));
    document.putRawValue("steps", new RawValue(Json.tree(graph.steps()).toString()));
    console.out().print(Json.text(document));
  }

  private String line(int number) {
    StatusGraph.Node node = graph.nodes().get(number);
    return StatusLine.of(node.status(), node.deleting(), node.gone());
  }

  private List<String> bounds() {
    List<String> bounds = new ArrayList<>(histories.bounds());
    bounds.addAll(Outcome.unmodelled(pod));
    if (histories.isComplete()) {
      bounds.add(LadderOptions.advice(rung));
    } else {
      bounds.add("the search is incomplete, so some statuses are missing");
    }
    return bounds;
  }
}

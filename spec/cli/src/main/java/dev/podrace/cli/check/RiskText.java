package dev.podrace.cli.check;

import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Screen;
import dev.podrace.cli.io.Text;
import dev.podrace.kube.Manifests;
import dev.podrace.model.cell.Lists;
import dev.podrace.spec.risk.Assessment;
import dev.podrace.spec.risk.Risk;
import java.util.ArrayList;
import java.util.List;

/** Tells the risks of a user's workloads, at more or less length. */
final class RiskText {
  private record Assessed(String title, Assessment assessment) {}

  private final List<Assessed> workloads = new ArrayList<>();

  RiskText(List<Outcome> outcomes) {
    for (Outcome each : outcomes) {
      Manifests.Entry pod = each.check().pod();
      if (pod != null && each.assessment() != null) {
        workloads.add(
            new Assessed(
                pod.written().kind() + " " + pod.manifest().name() + " (" + pod.location() + ")",
                each.assessment()));
      }
    }
  }

  int risks() {
    return workloads.stream().mapToInt(each -> each.assessment().risks().size()).sum();
  }

  /** Prints every risk with its change, and the first so many with their stories. */
  void print(Console console, int stories) {
    int left = stories;
    for (Assessed workload : workloads) {
      List<Risk> risks = workload.assessment().risks();
      console.line(
          workload.title()
              + ": "
              + (risks.isEmpty() ? "no risk found" : Text.count(risks.size(), "risk")));
      for (Risk risk : risks) {
        console.paragraph("  ", risk.id() + ": " + risk.summary());
        if (left-- > 0) {
          for (int i = 0; i < risk.steps().size(); i++) {
            console.paragraph("    " + (i + 1) + ". ", risk.steps().get(i));
          }
          console.paragraph("    Assumed: ", risk.assumes());
        }
        console.paragraph("    Change: ", risk.advice());
      }
      workload
          .assessment()
          .unjudged()
          .forEach(reason -> console.paragraph("  Not judged: ", reason));
    }
    if (!workloads.isEmpty()) {
      console.blank();
    }
  }

  /** Returns how many workloads {@link #printNames} has something to say of. */
  int affected() {
    return withRisks().size();
  }

  /** Prints the names of the risks of the first so many workloads that have any. */
  void printNames(Console console, int count) {
    for (Assessed workload : withRisks().subList(0, count)) {
      console.paragraph(
          "",
          workload.title()
              + ": "
              + String.join(", ", workload.assessment().risks().stream().map(Risk::id).toList()));
    }
    if (count < affected()) {
      console.line(Screen.more(affected() - count, "workload"));
    }
    if (affected() > 0) {
      console.blank();
    }
  }

  private List<Assessed> withRisks() {
    return Lists.without(workloads, each -> each.assessment().risks().isEmpty());
  }

  /** Prints the counts, if there is any workload. */
  void printTotal(Console console) {
    long open = workloads.stream().mapToLong(each -> each.assessment().unjudged().size()).sum();
    if (!workloads.isEmpty()) {
      console.paragraph(
          "",
          "Your "
              + (workloads.size() == 1 ? "workload" : workloads.size() + " workloads")
              + ": "
              + (risks() == 0 ? "none of the six risks was found" : Text.count(risks(), "risk"))
              + (open == 0 ? "" : "; " + Text.count(open, "point") + " not judged")
              + ".");
    }
  }
}

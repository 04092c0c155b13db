package dev.podrace.spec.risk;

import dev.podrace.explorer.Counterexample;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.Result;
import dev.podrace.explorer.Search;
import dev.podrace.explorer.Step;
import dev.podrace.explorer.Verdict;
import dev.podrace.model.cell.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Runs the searches of one workload, and gathers what they find. */
final class Findings {
  /** A search takes a few hundred steps unless a manifest's counts are extreme. */
  private static final long MOST_STEPS = 100_000;

  private record Found(Hazard hazard, String summary, List<String> steps, List<String> changes) {}

  private final List<Found> found = new ArrayList<>();
  private final Set<String> unjudged = new LinkedHashSet<>();
  private boolean complete = true;

  /** Returns the shortest run that breaks the model's one rule, if there is any. */
  Optional<List<Step>> search(Hazard hazard, Model model) {
    Result result =
        new Search(model)
            .threads(1)
            .giveUpIf(size -> size.stepsLearnt() + size.states() > MOST_STEPS)
            .run();
    if (result.verdict() == Verdict.INCOMPLETE) {
      complete = false;
      cannotJudge(hazard, "its search grew too large to finish");
    } else if (result.verdict() == Verdict.VIOLATED
        && !model.rules().contains(result.rule().orElseThrow())) {
      throw new IllegalStateException("the search for " + hazard.id() + " " + result);
    }
    return result.counterexample().map(Counterexample::steps);
  }

  void add(Hazard hazard, String summary, List<String> steps, List<String> changes) {
    found.add(new Found(hazard, summary, steps, changes));
  }

  void cannotJudge(Hazard hazard, String reason) {
    note(hazard.id() + ": " + reason + ".");
  }

  void note(String sentence) {
    unjudged.add(sentence);
  }

  /** Findings of one kind make one risk, with the shortest story and every change that it takes. */
  Assessment assessment(List<String> unread) {
    List<Risk> risks = new ArrayList<>();
    for (Hazard hazard : Hazard.values()) {
      List<Found> all =
          found.stream()
              .filter(each -> each.hazard() == hazard)
              .sorted(Comparator.comparingInt(each -> each.steps().size()))
              .toList();
      if (!all.isEmpty()) {
        risks.add(
            new Risk(
                hazard.id(),
                joined(all, each -> List.of(each.summary())),
                all.get(0).steps(),
                joined(all, Found::changes),
                hazard.assumption));
      }
    }
    return new Assessment(
        risks, Lists.concat(unread, List.copyOf(unjudged)), complete && unread.isEmpty());
  }

  private static String joined(List<Found> all, Function<Found, List<String>> sentences) {
    return String.join(
        " ", all.stream().flatMap(each -> sentences.apply(each).stream()).distinct().toList());
  }
}

package dev.podrace.junit;

import dev.podrace.junit.internal.guard.NoVerdict;
import dev.podrace.junit.internal.pod.PodTemplate;
import dev.podrace.junit.internal.pod.Reading;
import dev.podrace.junit.internal.pod.Secrets;
import dev.podrace.junit.internal.pod.Stamp;
import dev.podrace.spec.history.Histories;
import dev.podrace.spec.history.HistoryScenario;
import java.lang.ref.SoftReference;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The histories of a user's pod. Pods that differ only in what the kubelet ignores share a search.
 */
final class ExploredHistories implements HistorySource {
  private static final Map<HistoryScenario, SoftReference<Histories>> EXPLORED = new HashMap<>();

  private static final List<String> BOUNDS =
      List.of(
          "the watcher may miss any update but the last, and sees none twice or out of order",
          "each time is either this second or about "
              + Stamp.DAYS.toDays()
              + " days ago: a history leaps to the present before any one update, or never",
          "no time passes between two calls of the watcher");

  private final PodTemplate template;
  private final Histories histories;

  ExploredHistories(PodTemplate template, HistoryScenario scenario) {
    this.template = template;
    this.histories = explored(scenario);
    if (scenario.budgets().stream().anyMatch(budget -> budget.times() > 0)
        && !histories.isEverDisturbed()) {
      throw new IllegalArgumentException(
          "none of the allowed faults can happen to this pod. A probe's or a hook's failure needs the probe or hook, an ignored stop needs a deletion, and docs/disruptions.md says what the others need");
    }
  }

  static synchronized Histories explored(HistoryScenario scenario) {
    Histories known =
        Optional.ofNullable(EXPLORED.get(scenario))
            .map(SoftReference::get)
            .orElseGet(() -> new Histories(scenario, Histories.MAX_STATES));
    EXPLORED.put(scenario, new SoftReference<>(known));
    return known;
  }

  @Override
  public Graph at(Instant now, Reading reading) {
    return new DatedHistories(template, histories, now, reading);
  }

  @Override
  public List<String> bounds() {
    return Stream.of(histories.bounds(), BOUNDS, template.bounds()).flatMap(List::stream).toList();
  }

  @Override
  public Secrets secrets() {
    return new Secrets(List.of(template.pod()));
  }

  @Override
  public void requireComplete() {
    if (!histories.isComplete()) {
      throw new NoVerdict(
          "the pod has over "
              + Histories.MAX_STATES
              + " states. Allow fewer faults, or leave out a container");
    }
  }
}

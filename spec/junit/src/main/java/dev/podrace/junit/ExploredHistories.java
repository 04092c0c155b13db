package dev.podrace.junit;

import dev.podrace.junit.internal.guard.NoVerdict;
import dev.podrace.junit.internal.pod.PodTemplate;
import dev.podrace.junit.internal.pod.Reading;
import dev.podrace.junit.internal.pod.Secrets;
import dev.podrace.junit.internal.pod.Stamp;
import dev.podrace.spec.history.Histories;
import dev.podrace.spec.history.HistoryScenario;
import dev.podrace.spec.release.Profile;
import dev.podrace.spec.scenario.Ladder;
import java.lang.ref.SoftReference;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The histories of a user's pod. Pods that differ only in what the kubelet ignores share a search.
 */
final class ExploredHistories implements HistorySource {
  private record Climb(HistoryScenario pod, long work) {}

  private static final Map<HistoryScenario, SoftReference<Histories>> EXPLORED = new HashMap<>();
  private static final Map<Climb, SoftReference<Ladder.Attempt<Histories>>> CLIMBED =
      new HashMap<>();
  private static final String LOWERED =
      "the pod is too large for any two faults, so it gets one; a budget given with allow is never"
          + " lowered";

  private static final List<String> BOUNDS =
      List.of(
          "the watcher may miss any update but the last, and sees none twice or out of order",
          "each time is either this second or about "
              + Stamp.DAYS.toDays()
              + " days ago: a history leaps to the present before any one update, or never",
          "no time passes between two calls of the watcher");

  private final PodTemplate template;
  private final Histories histories;
  private final boolean isLowered;

  private ExploredHistories(PodTemplate template, Histories histories, boolean isLowered) {
    this.template = template;
    this.histories = histories;
    this.isLowered = isLowered;
  }

  /** Returns those with the faults that a user has named, which are never lowered. */
  static ExploredHistories exactly(PodTemplate template, HistoryScenario scenario) {
    Histories histories = explored(scenario);
    if (scenario.budgets().stream().anyMatch(budget -> budget.times() > 0)
        && !histories.isEverDisturbed()) {
      throw new IllegalArgumentException(
          "none of the allowed faults can happen to this pod. A probe's or a hook's failure needs"
              + " the probe or hook, an ignored stop needs a deletion, and docs/disruptions.md says"
              + " what the others need");
    }
    return new ExploredHistories(template, histories, /* isLowered= */ false);
  }

  /** Returns those with every kind of fault, in the largest search that a limit of work allows. */
  static ExploredHistories largest(PodTemplate template, Profile profile, long work) {
    HistoryScenario pod =
        new HistoryScenario(template.manifest(), template.exposure(), List.of(), profile);
    Ladder ladder = Ladder.of(null, null, /* countsStates= */ false, work);
    Ladder.Attempt<Histories> best =
        once(
            CLIMBED,
            new Climb(pod, work),
            () ->
                Histories.largest(
                    ladder, pod.manifest(), pod.exposure(), profile, Histories.MAX_STATES));
    if (best.rung().budget() == 0) {
      throw new NoVerdict(
          "the pod is too large for a search with every kind of fault. Name a few with allow, or"
              + " leave out a container");
    }
    return new ExploredHistories(
        template, best.result(), best.rung().budget() < HistoryScenario.USUAL_BUDGET);
  }

  static Histories explored(HistoryScenario scenario) {
    return once(EXPLORED, scenario, () -> new Histories(scenario, Histories.MAX_STATES));
  }

  private static synchronized <K, V> V once(
      Map<K, SoftReference<V>> all, K key, Supplier<V> search) {
    V known = Optional.ofNullable(all.get(key)).map(SoftReference::get).orElseGet(search);
    all.put(key, new SoftReference<>(known));
    return known;
  }

  @Override
  public Graph at(Instant now, Reading reading) {
    return new DatedHistories(template, histories, now, reading);
  }

  @Override
  public List<String> bounds() {
    return Stream.of(
            histories.bounds(),
            isLowered ? List.of(LOWERED) : List.<String>of(),
            BOUNDS,
            template.bounds())
        .flatMap(List::stream)
        .toList();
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

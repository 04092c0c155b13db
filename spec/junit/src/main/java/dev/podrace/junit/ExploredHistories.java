package dev.podrace.junit;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.internal.Traces;
import dev.podrace.spec.history.Histories;
import dev.podrace.spec.history.HistoryScenario;
import dev.podrace.spec.history.StatusLine;
import dev.podrace.spec.history.Update;
import java.lang.ref.SoftReference;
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

  private final PodTemplate template;
  private final Histories histories;
  private final Map<Update, Truth> truths = new HashMap<>();
  private final Map<Truth, Update> updates = new HashMap<>();
  private final Map<Integer, Traces.Node<Truth>> nodes = new HashMap<>();

  ExploredHistories(PodTemplate template, HistoryScenario scenario) {
    this.template = template;
    this.histories = explored(scenario);
    if (scenario.budget() > 0 && !histories.isEverDisturbed()) {
      throw new IllegalArgumentException(
          "none of the allowed faults can happen to this pod. A probe's or a hook's failure needs the probe or hook, and an ignored stop needs a deletion");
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

  List<String> bounds() {
    return Stream.concat(histories.bounds().stream(), template.bounds().stream()).toList();
  }

  @Override
  public synchronized Traces.Edge<Truth> first() {
    return translate(histories.first());
  }

  @Override
  public synchronized Traces.Node<Truth> node(int number) {
    return nodes.computeIfAbsent(
        number,
        any -> {
          Traces.Node<Update> node = histories.node(number);
          return new Traces.Node<>(
              node.next().stream().map(this::translate).toList(),
              node.rests().stream().map(this::truthOf).toList());
        });
  }

  @Override
  public synchronized int faultsBehind(Truth truth) {
    return histories.disturbancesBehind(requireNonNull(updates.get(truth)));
  }

  @Override
  public boolean skips() {
    return true;
  }

  @Override
  public synchronized List<String> cause(List<Truth> seen, Optional<Truth> rest) {
    return histories.cause(
        seen.stream().map(each -> requireNonNull(updates.get(each))).toList(),
        rest.map(updates::get));
  }

  @Override
  public void requireComplete() {
    if (!histories.isComplete()) {
      throw new IllegalStateException(
          "no verdict: the pod has over "
              + Histories.MAX_STATES
              + " states. Allow fewer faults, or leave out a container");
    }
  }

  private Traces.Edge<Truth> translate(Traces.Edge<Update> edge) {
    return new Traces.Edge<>(truthOf(edge.told()), edge.node());
  }

  private Truth truthOf(Update update) {
    return truths.computeIfAbsent(
        update,
        any -> {
          Update.Shown shown = update.shown();
          Truth truth =
              new Truth(
                  template.version(template.manifest().name().name() + "-1", shown),
                  shown.gone(),
                  update.containers(),
                  StatusLine.of(
                      shown.status(), shown.deletionGracePeriod().isPresent(), shown.gone()));
          updates.put(truth, update);
          return truth;
        });
  }
}

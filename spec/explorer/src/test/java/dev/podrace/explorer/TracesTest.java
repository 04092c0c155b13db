package dev.podrace.explorer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podrace.explorer.internal.Traces;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TracesTest {
  private final Model model = new Model(1);
  private final Shared<Register<String>, String> shown = model.register("shown", "start");
  private final Shared<Register<Boolean>, Boolean> hidden = model.register("hidden", false);

  @Test
  void runsThatLookAlikeForAWhileAreNotStitchedTogether() {
    showsEitherOfTwoStories();

    assertThat(all(traces(1_000))).containsExactlyInAnyOrder("start a same x", "start b same y");
  }

  @Test
  void theRunBehindATraceHasTheDisturbanceThatItNeedsAndNoOther() {
    showsEitherOfTwoStories();
    Traces<String> traces = traces(1_000);

    assertThat(traces.runShowing(List.of("y"), Optional.empty()))
        .anyMatch(step -> step.event().actor().equals("twist"));
    assertThat(traces.runShowing(List.of("same"), Optional.empty()))
        .noneMatch(step -> step.event().actor().equals("twist"));
    assertThatThrownBy(() -> traces.runShowing(List.of("a", "y"), Optional.empty()))
        .hasMessageContaining("no run");
  }

  @Test
  void aRunMayRestWhereOnlyADisturbanceLeadsOn() {
    model.disturbance("twist", () -> shown.proxy().set("late"));
    model.actor("fidget", () -> hidden.proxy().set(!hidden.proxy().get())).periodic();

    assertThat(all(traces(1_000))).containsExactlyInAnyOrder("start", "start late");
  }

  @Test
  void aSearchThatWasCutShortHasNoFalseRest() {
    showsEitherOfTwoStories();
    Traces<String> traces = traces(3);

    assertThat(traces.isComplete()).isFalse();
    assertThat(all(traces)).isEmpty();
  }

  @Test
  void endlessChangeIsRefused() {
    model
        .actor("blinker", () -> shown.proxy().set(shown.proxy().get().equals("on") ? "off" : "on"))
        .periodic();

    assertThatThrownBy(() -> traces(1_000)).hasMessageContaining("for ever");
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
  void theTracesOfIndependentWritersAreTheirShuffles(long seed) {
    List<Integer> lengths = new Random(seed).ints(3, 1, 4).boxed().toList();
    Model writers = new Model(0);
    Shared<Register<String>, String> last = writers.register("shown", "start");
    long shuffles = 1;
    int total = 0;
    for (int i = 0; i < lengths.size(); i++) {
      List<String> word = List.of("a" + i, "b" + i, "c" + i).subList(0, lengths.get(i));
      writers.actor("writer " + i, () -> word.forEach(last.proxy()::set)).startsWoken();
      for (int letter = 1; letter <= word.size(); letter++) {
        shuffles = shuffles * ++total / letter;
      }
    }
    Function<State, String> view = state -> state.get(last);

    assertThat(
            all(
                Traces.of(
                    writers,
                    new Traces.Observer<>(view, view, any -> false),
                    2,
                    100_000,
                    any -> false)))
        .hasSize((int) shuffles);
  }

  private void showsEitherOfTwoStories() {
    model.disturbance("twist", () -> hidden.proxy().set(true));
    model
        .actor(
            "teller",
            () ->
                (hidden.proxy().get() ? List.of("b", "same", "y") : List.of("a", "same", "x"))
                    .forEach(shown.proxy()::set))
        .startsWoken();
  }

  private Traces<String> traces(int maxStates) {
    Function<State, String> view = state -> state.get(shown);
    return Traces.of(
        model, new Traces.Observer<>(view, view, any -> false), 1, maxStates, any -> false);
  }

  private static Set<String> all(Traces<String> traces) {
    return from(traces, traces.first());
  }

  private static Set<String> from(Traces<String> traces, Traces.Edge<String> edge) {
    Traces.Node<String> node = traces.node(edge.node());
    Set<String> all = new TreeSet<>(node.rests().isEmpty() ? List.of() : List.of(edge.told()));
    node.next()
        .forEach(next -> from(traces, next).forEach(rest -> all.add(edge.told() + " " + rest)));
    return all;
  }
}

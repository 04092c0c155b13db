package dev.podrace.explorer;

import static dev.podrace.explorer.Counterexamples.assertBreaks;
import static dev.podrace.explorer.Counterexamples.assertHolds;
import static dev.podrace.explorer.Fixture.models;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.podrace.explorer.internal.Pursuit;
import dev.podrace.explorer.internal.Traces;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ByKeyTest {
  interface Tally {
    void add(String key);

    int total();

    void dropOdd();
  }

  private record MapTally(Map<String, Integer> counts) implements Tally {
    @Override
    public void add(String key) {
      counts.merge(key, 1, Integer::sum);
    }

    @Override
    public int total() {
      return counts.values().stream().mapToInt(count -> count).sum();
    }

    @Override
    public void dropOdd() {
      counts.values().removeIf(count -> count % 2 == 1);
    }
  }

  private final Model model = new Model(1);
  private final Shared<Tally, Map<String, Integer>> tally = tallyOf(model);

  @Test
  void aCallReadsOnlyTheKeysThatItTouches() {
    model.actor("alice", () -> tally.proxy().add("a")).startsWoken();
    model.actor("bob", () -> tally.proxy().add("b")).startsWoken();
    model.actor("auditor", () -> tally.proxy().total()).startsWoken();
    model.never(
        "rule",
        call -> call.arguments().contains("b"),
        (event, before) -> before.get(tally).containsKey("c"));

    assertThat(new Search(model).run().verdict()).isEqualTo(Verdict.HOLDS);
    assertThat(model.readings())
        .filteredOn(reading -> reading.variable().equals("tally"))
        .extracting(Reading::actor, reading -> reading.monitor().isPresent(), Reading::key)
        .containsExactlyInAnyOrder(
            tuple("alice", false, Optional.of("a")),
            tuple("bob", false, Optional.of("b")),
            tuple("bob", true, Optional.of("c")),
            tuple("auditor", false, Optional.empty()));
  }

  /** The listing is first worked out, and put off, before the key has a slot. */
  @Test
  void aListingMayComeBeforeOrAfterANewKey() {
    for (int total : List.of(0, 1)) {
      assertBreaks(
          models(
              f -> {
                Tally counts = tallyOf(f.model).proxy();
                f.once(
                    "auditor",
                    () -> {
                      int seen = counts.total();
                      f.gate.pass();
                      f.setX(seen + 1);
                    });
                f.once(
                    "adder",
                    () -> {
                      f.setY(1);
                      f.setY(2);
                      counts.add("late");
                      f.gate.open();
                    });
                f.model.always("unseen", state -> state.get(f.x) != total + 1);
              }),
          "unseen");
    }
  }

  @Test
  void aRuleThatListsSeesANewKey() {
    Counterexample run =
        assertBreaks(
            models(
                f -> {
                  Shared<Tally, Map<String, Integer>> counts = tallyOf(f.model);
                  f.once("adder", () -> List.of("c", "b", "a").forEach(counts.proxy()::add));
                  f.model.always("few", state -> state.get(counts).size() < 3);
                }),
            "few");

    assertThat(run.steps()).hasSize(4);
  }

  @Test
  void aStepKeepsItsMapInTheOrderOfTheKeys() {
    model
        .actor(
            "adder",
            () -> {
              List.of("c", "b", "a", "c", "a").forEach(tally.proxy()::add);
              tally.proxy().dropOdd();
            })
        .startsWoken();
    model.eventuallyAlways("empty", state -> state.get(tally).isEmpty());

    List<Step> steps = new Search(model).run().counterexample().orElseThrow().steps();

    assertThat(steps.get(steps.size() - 1).after().get(tally))
        .containsExactly(Map.entry("a", 2), Map.entry("c", 2));
  }

  @Test
  void aRestartBringsBackTheFirstEntries() {
    assertHolds(
        models(
            1,
            f -> {
              RestartGroup process = f.model.restartGroup("process");
              Shared<Tally, Map<String, Integer>> counts =
                  process.add(
                      f.model.shareByKey("tally", Tally.class, Map.of("a", 5), MapTally::new));
              f.once("adder", () -> List.of("a", "b").forEach(counts.proxy()::add)).atomic();
              f.model.disturbance(
                  "restart",
                  () -> {
                    if (counts.proxy().total() == 7) {
                      process.restart();
                      f.setX(1);
                    }
                  });
              f.model.always(
                  "as at first",
                  state -> state.get(f.x) == 0 || state.get(counts).equals(Map.of("a", 5)));
              f.model.mustReach("a restart", state -> state.get(f.x) == 1);
            }));
  }

  @Test
  void anImplementationThatCopiesItsMapIsRefused() {
    Tally copying =
        model
            .shareByKey(
                "copying",
                Tally.class,
                Map.<String, Integer>of(),
                counts -> new MapTally(new HashMap<>(counts)))
            .proxy();
    model.actor("adder", () -> copying.add("a")).startsWoken();

    assertThatThrownBy(new Search(model)::run)
        .isInstanceOf(ModelException.class)
        .hasMessageContainingAll("'copying'", "not on a copy");
  }

  @Test
  void aMapThatIsKeptBeyondItsRuleIsRefused() {
    List<Map<String, Integer>> kept = new ArrayList<>();
    model.always("keeps it", state -> kept.add(state.get(tally)));
    new Search(model).run();

    assertThatThrownBy(() -> kept.get(0).get("a"))
        .isInstanceOf(ModelException.class)
        .hasMessageContainingAll("'tally'", "keep a copy");
  }

  @Test
  void aPursuitFollowsMembersAndKeysThatAppear() {
    Family<String> adders = model.family(key -> model.actor(key, () -> tally.proxy().add(key)));
    model.disturbance("one more", () -> adders.get("key " + tally.proxy().total()).wake());

    Pursuit pursuit =
        Pursuit.of(model, state -> state.get(tally).size(), 3, new Pursuit.Bounds(1, 2, 1_000));

    assertThat(pursuit.run(any -> false).disturbances())
        .containsExactly("one more", "one more", "one more");
    assertThat(pursuit.atFurthest(state -> Set.copyOf(state.get(tally).keySet())))
        .containsExactly(Set.of("key 0", "key 1", "key 2"));
  }

  @Test
  void tracesShowMembersAndKeysThatAppear() {
    Family<String> adders = model.family(key -> model.actor(key, () -> tally.proxy().add(key)));
    model
        .actor("boss", () -> List.of("a", "b").forEach(key -> adders.get(key).wake()))
        .startsWoken();
    Function<State, String> keys = state -> String.join("", state.get(tally).keySet());

    Traces<String> traces =
        Traces.of(model, new Traces.Observer<>(keys, keys, any -> false), 2, 1_000, any -> false);

    assertThat(traces.node(traces.first().node()).next())
        .extracting(Traces.Edge::told)
        .containsExactlyInAnyOrder("a", "b");
    assertThat(traces.runShowing(List.of("b"), Optional.empty()))
        .last()
        .hasToString("b: tally.add(b)");
  }

  /** Members and keys appear on every level, on whichever thread gets there first. */
  @ParameterizedTest(name = "{0} threads")
  @ValueSource(ints = {2, 5})
  void threadsChangeNoResult(int threads) {
    for (int limit : List.of(14, 99)) {
      Result alone = new Search(relays(limit)).run();
      Result together = new Search(relays(limit)).threads(threads).run();

      assertThat(alone.verdict()).isEqualTo(limit < 99 ? Verdict.VIOLATED : Verdict.HOLDS);
      assertThat(alone.size().states()).isGreaterThan(10_000);
      assertThat(together).hasToString(alone.toString());
      assertThat(together.size().transitions()).isEqualTo(alone.size().transitions());
    }
  }

  /** Five relays, in each of which a runner adds its own key and wakes the next. */
  private static Model relays(int limit) {
    Model model = new Model(0);
    Shared<Tally, Map<String, Integer>> tally = tallyOf(model);
    List<Family<String>> runners = new ArrayList<>();
    runners.add(
        model.family(
            key ->
                model.actor(
                    key,
                    () -> {
                      tally.proxy().add(key);
                      if (key.length() < 4) {
                        runners.get(0).get(key + "'").wake();
                      }
                    })));
    for (String relay : List.of("a", "b", "c", "d", "e")) {
      runners.get(0).get(relay).startsWoken();
    }
    model.always("few", state -> state.get(tally).size() < limit);
    model.eventuallyAlways("all arrive", state -> state.get(tally).size() == 20);
    return model;
  }

  private static Shared<Tally, Map<String, Integer>> tallyOf(Model model) {
    return model.shareByKey("tally", Tally.class, Map.<String, Integer>of(), MapTally::new);
  }
}

package dev.podrace.stress.component;

import static dev.podrace.stress.lincheck.Scenario.FRESH;
import static dev.podrace.stress.lincheck.Scenario.given;

import dev.podrace.model.cell.Cells;
import dev.podrace.model.cell.Change;
import dev.podrace.model.component.Component;
import dev.podrace.model.component.Concurrency;
import dev.podrace.stress.lincheck.Calls;
import dev.podrace.stress.lincheck.Twin;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** {@link Cells} as counters under three keys. */
final class CellsHarness {
  static final Harness<Counters, Map<String, Integer>> HARNESS =
      new Harness<>(
          "Cells",
          Counters.class,
          Shipped::new,
          Map.of(),
          Specification::new,
          calls(),
          Twin.Flaw.CAS_WITHOUT_RETRY,
          List.of(
              given("increment a").race("increment a", "increment a"),
              FRESH.race("increment a", "increment a"),
              FRESH.race("increment a; increment a", "increment a"),
              FRESH.race("increment a", "increment b"),
              given("increment a").race("remove a", "get a"),
              given("increment a").race("remove a", "keys"),
              FRESH.race("increment a", "remove a"),
              given("increment a").race("increment a", "remove a"),
              given("increment a").race("remove a", "remove a"),
              given("increment a").race("remove a", "increment b"),
              given("increment a").race("remove a", "remove a; increment a"),
              given("increment a").race("remove a; increment a", "get a"),
              given("increment a").race("remove a", "get a; keys"),
              given("increment a").race("remove a", "keys; get a"),
              given("increment a").race("remove a", "snapshot"),
              given("increment a").race("increment a", "keep a"),
              given("increment a").race("increment b; increment a", "snapshot"),
              given("increment a", "increment b").race("remove a", "remove b"),
              given("increment a", "increment b").race("increment a; increment b", "snapshot")));

  private CellsHarness() {}

  /** Stands in for {@link Cells}, which is sealed. */
  interface Counters extends Component<Map<String, Integer>> {
    Optional<Integer> get(String key);

    Change<Integer> compute(String key, UnaryOperator<Integer> decision);

    List<String> keys();
  }

  private static Calls<Counters> calls() {
    Calls<Counters> calls = new Calls<>();
    for (String key : List.of("a", "b", "c")) {
      calls
          .ask("increment " + key, cells -> cells.compute(key, n -> n == null ? 1 : n + 1))
          .ask("remove " + key, cells -> cells.compute(key, n -> null));
    }
    return calls
        .ask("keep a", cells -> cells.compute("a", n -> n))
        .ask("get a", cells -> cells.get("a"))
        .ask("keys", Counters::keys)
        .ask("snapshot", Counters::snapshot);
  }

  static class Shipped implements Counters {
    private final Cells<String, Integer> cells;

    Shipped(Concurrency concurrency, Map<String, Integer> initial) {
      this.cells = Cells.of(concurrency, initial);
    }

    @Override
    public Optional<Integer> get(String key) {
      return Optional.ofNullable(cells.get(key));
    }

    @Override
    public Change<Integer> compute(String key, UnaryOperator<Integer> decision) {
      return cells.compute(key, decision);
    }

    @Override
    public List<String> keys() {
      return cells.keys();
    }

    @Override
    public Map<String, Integer> snapshot() {
      return cells.snapshot();
    }
  }

  private static final class Specification implements Counters {
    private final Map<String, Integer> values = new TreeMap<>();

    @Override
    public Optional<Integer> get(String key) {
      return Optional.ofNullable(values.get(key));
    }

    @Override
    public Change<Integer> compute(String key, UnaryOperator<Integer> decision) {
      Integer before = values.get(key);
      return new Change<>(before, values.compute(key, (same, value) -> decision.apply(value)));
    }

    @Override
    public List<String> keys() {
      return List.copyOf(values.keySet());
    }

    @Override
    public Map<String, Integer> snapshot() {
      return new TreeMap<>(values);
    }
  }
}

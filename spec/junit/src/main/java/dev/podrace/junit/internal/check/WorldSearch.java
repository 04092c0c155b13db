package dev.podrace.junit.internal.check;

import static java.util.Objects.requireNonNull;

import dev.podrace.junit.internal.check.Finding.Taken;
import dev.podrace.junit.internal.check.Graph.Edge;
import dev.podrace.junit.internal.world.Move;
import dev.podrace.junit.internal.world.Move.Need;
import dev.podrace.junit.internal.world.Setting;
import dev.podrace.junit.internal.world.World;
import dev.podrace.model.cell.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Lists the worlds breadth first, those with fewer faults before those with more, until one breaks
 * a rule.
 */
final class WorldSearch {
  private static final int FIRST_PROBE = 512;
  private static final int PROBE_PERIOD = 4_096;

  /**
   * Loops are looked for after so many states, and then each time that their number has doubled.
   */
  private static final int FIRST_LOOK_FOR_LOOPS = 16_384;

  private static final int WRITES = 1;
  private static final int DAYS_PASS = 2;
  private static final int FLAGS = 4;

  private final Setting setting;
  private final Rules rules;
  private final Runnable onProgress;
  private final Graph graph = new Graph();
  private final List<World> worlds = new ArrayList<>();
  private final Map<World, Integer> numbers = new HashMap<>();
  private final Map<Move.Lane, Integer> lanes = new HashMap<>();
  private final NavigableMap<Integer, Deque<Integer>> open = new TreeMap<>();
  private long transitions;
  private int mostFaults;

  WorldSearch(Setting setting, Rules rules, Runnable onProgress) {
    this.setting = setting;
    this.rules = rules;
    this.onProgress = onProgress;
  }

  int states() {
    return worlds.size();
  }

  long transitions() {
    return transitions;
  }

  int mostFaults() {
    return mostFaults;
  }

  /** Returns a run that breaks a rule, or nothing if the search has finished. */
  Optional<Finding> run(World start) {
    numbers.put(start, 0);
    Optional<Finding> found = reach(start, new Edge(-1, 0));
    for (int count = 1; found.isEmpty() && !open.isEmpty(); count++) {
      Deque<Integer> layer = open.firstEntry().getValue();
      int state = layer.remove();
      found = expand(state);
      if (found.isEmpty() && (count == FIRST_PROBE || count % PROBE_PERIOD == 0)) {
        found = probe(state);
      }
      if (found.isEmpty()
          && (layer.isEmpty() || (count >= FIRST_LOOK_FOR_LOOPS && Integer.bitCount(count) == 1))) {
        found = findLoop();
      }
      if (layer.isEmpty()) {
        open.pollFirstEntry();
      }
      if (count % 64 == 0) {
        onProgress.run();
      }
    }
    return found;
  }

  private Optional<Finding> reach(World world, Edge by) {
    graph.add(by);
    worlds.add(world);
    mostFaults = Math.max(mostFaults, world.faults());
    open.computeIfAbsent(world.faults(), any -> new ArrayDeque<>()).add(worlds.size() - 1);
    List<String> broken = rules.brokenAt(world);
    return Optional.of(broken)
        .filter(any -> !broken.isEmpty())
        .map(any -> new Finding(broken, worlds.get(0), List.of(), -1, ""));
  }

  private Optional<Finding> expand(int state) {
    World world = worlds.get(state);
    List<Move> moves = setting.moves(world);
    int[] out = new int[3 * moves.size()];
    int size = 0;
    for (int i = 0; i < moves.size(); i++) {
      Move move = moves.get(i);
      Move.Step step = move.take().get();
      if (step == null) {
        continue;
      }
      Integer known = numbers.putIfAbsent(step.world(), graph.size());
      List<String> broken =
          !step.broken().isEmpty()
              ? List.of(step.broken())
              : known == null
                  ? reach(step.world(), new Edge(state, size / 3))
                      .map(Finding::rules)
                      .orElse(List.of())
                  : List.of();
      if (!broken.isEmpty()) {
        return Optional.of(
            new Finding(
                broken,
                worlds.get(0),
                Lists.plus(stepsOf(graph.pathTo(state)), new Taken(move, step)),
                -1,
                ""));
      }
      // A move that changes nothing is as good as one that cannot happen.
      if (known == null || known != state || !step.writer().isEmpty()) {
        out[size++] = known == null ? worlds.size() - 1 : known;
        out[size++] =
            move.need() == Need.NONE
                ? Graph.OPTIONAL
                : lanes.computeIfAbsent(move.lane(), any -> lanes.size());
        out[size++] =
            i * FLAGS
                + (step.writer().isEmpty() ? 0 : WRITES)
                + (move.need() == Need.OF_CLOCK ? DAYS_PASS : 0);
        transitions++;
      }
    }
    graph.expand(state, Arrays.copyOf(out, size));
    return Optional.empty();
  }

  private List<Taken> stepsOf(List<Edge> path) {
    return path.stream()
        .map(edge -> setting.moves(worlds.get(edge.from())).get(graph.note(edge) / FLAGS))
        .map(move -> new Taken(move, requireNonNull(move.take().get())))
        .toList();
  }

  private Optional<Finding> probe(int state) {
    if (new Probe(setting, worlds.get(state)).comesToRest(setting.daysPass())) {
      return Optional.empty();
    }
    // The story is shortest from the first state on the way from which it does not rest.
    List<Edge> path = graph.pathTo(state);
    for (int length = 0; ; length++) {
      Probe probe =
          new Probe(setting, worlds.get(length < path.size() ? path.get(length).from() : state));
      if (!probe.comesToRest(setting.daysPass())) {
        return Optional.of(
            restless(
                Lists.concat(stepsOf(path.subList(0, length)), probe.steps),
                length,
                length + probe.lastRound));
      }
    }
  }

  /** A rule of the user's that breaks on the way says more. */
  private Finding restless(List<Taken> steps, int undisturbed, int lastRound) {
    for (int i = undisturbed; i < steps.size(); i++) {
      Move.Step step = steps.get(i).step();
      List<String> broken =
          step.broken().isEmpty() ? rules.brokenAt(step.world()) : List.of(step.broken());
      if (!broken.isEmpty()) {
        return new Finding(broken, worlds.get(0), steps.subList(0, i + 1), -1, "");
      }
    }
    return new Finding(
        List.of(Rules.RESTS),
        worlds.get(0),
        steps,
        lastRound,
        "It has written in "
            + Probe.MOST_ROUNDS
            + " passes in a row, with no fault and with current caches, and no state comes back.");
  }

  private Optional<Finding> findLoop() {
    FairEnds ends = new FairEnds(graph);
    Optional<Finding> builtIn = Optional.empty();
    for (FairEnds.End end : ends.all()) {
      Optional<Edge> write = restlessWriteIn(ends, end);
      for (int state : end.states()) {
        List<String> broken = rules.brokenForEver(worlds.get(state));
        if (broken.stream().anyMatch(rules::isUsers)) {
          return Optional.of(
              lasso(
                  ends,
                  write.isPresent() ? Lists.plus(broken, Rules.RESTS) : broken,
                  state,
                  Optional.empty()));
        }
        if (builtIn.isEmpty() && !broken.isEmpty()) {
          builtIn = Optional.of(lasso(ends, broken, state, Optional.empty()));
        }
      }
      if (builtIn.isEmpty() && write.isPresent()) {
        builtIn = Optional.of(lasso(ends, List.of(Rules.RESTS), write.get().from(), write));
      }
    }
    return builtIn;
  }

  /** Work that is done again each time that days have passed is no unrest. */
  private Optional<Edge> restlessWriteIn(FairEnds ends, FairEnds.End end) {
    return ends.edgesWithin(end)
        .filter(edge -> (graph.note(edge) & WRITES) != 0)
        .findFirst()
        .filter(
            write ->
                ends.edgesWithin(end).noneMatch(edge -> (graph.note(edge) & DAYS_PASS) != 0)
                    || !new Probe(setting, worlds.get(write.from())).comesToRest(false));
  }

  private Finding lasso(FairEnds ends, List<String> broken, int state, Optional<Edge> first) {
    List<Edge> path = graph.pathTo(state);
    return new Finding(
        broken,
        worlds.get(0),
        stepsOf(Lists.concat(path, ends.loopFrom(state, first))),
        path.size(),
        "");
  }
}

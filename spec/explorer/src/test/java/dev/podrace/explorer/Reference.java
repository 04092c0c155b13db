package dev.podrace.explorer;

import dev.podrace.explorer.Semantics.Transition;
import dev.podrace.explorer.internal.replay.Property;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A naive model checker over {@link Semantics}: hash maps, no reduction, no threads. */
final class Reference {
  private final Semantics semantics;
  private final Map<Long, List<Transition>> graph = new LinkedHashMap<>();

  Reference(Blueprint blueprint) {
    semantics = new Semantics(blueprint);
    Deque<Long> queue = new ArrayDeque<>(List.of(semantics.initial()));
    while (!queue.isEmpty()) {
      long state = queue.remove();
      if (!graph.containsKey(state)) {
        graph.put(state, semantics.from(state));
        graph.get(state).forEach(transition -> queue.add(transition.target()));
      }
    }
  }

  Set<View> views() {
    return graph.keySet().stream().map(Semantics::view).collect(Collectors.toSet());
  }

  boolean reaches(LongPredicate wanted) {
    return graph.keySet().stream().anyMatch(wanted::test);
  }

  /** Returns the fewest {@code counted} transitions on any way to a wanted state. */
  OptionalInt distance(LongPredicate wanted, Predicate<Transition> counted) {
    Set<Long> seen = new HashSet<>();
    Deque<Long> level = new ArrayDeque<>(List.of(semantics.initial()));
    for (int distance = 0; !level.isEmpty(); distance++) {
      Deque<Long> next = new ArrayDeque<>();
      while (!level.isEmpty()) {
        long state = level.remove();
        if (!seen.add(state)) {
          continue;
        }
        if (wanted.test(state)) {
          return OptionalInt.of(distance);
        }
        for (Transition transition : graph.get(state)) {
          (counted.test(transition) ? next : level).add(transition.target());
        }
      }
      level = next;
    }
    return OptionalInt.empty();
  }

  /** Returns the transitions that the steps spell out, and fails if there are none such. */
  List<Transition> follow(List<Step> steps) {
    List<String> calls =
        steps.stream().map(step -> Semantics.label(step.event().actor(), step.fault())).toList();
    List<Transition> path = new ArrayList<>();
    long state = semantics.initial();
    int done = 0;
    while (done < calls.size()) {
      List<String> rest = calls.subList(done, calls.size());
      Transition taken =
          graph.get(state).stream()
              .filter(each -> each.calls().size() <= rest.size())
              .filter(each -> each.calls().equals(rest.subList(0, each.calls().size())))
              .findFirst()
              .orElseThrow(() -> new AssertionError("cannot take " + rest + " of " + steps));
      path.add(taken);
      state = taken.target();
      done += taken.calls().size();
    }
    return path;
  }

  boolean isDeadlocked(long state) {
    return fairActors().anyMatch(a -> semantics.isBusy(a, state) && stepOf(a, state) == null)
        && fairActors().noneMatch(actor -> writesIfLeftAlone(actor, state));
  }

  /** Says whether some weakly fair run breaks a liveness claim. */
  boolean breaksForEver(Claim claim) {
    Predicate<Long> bad = state -> !claim.holds().test(Semantics.view(state));
    Predicate<Long> included =
        claim.kind() == Property.Kind.ALWAYS_EVENTUALLY ? bad : state -> true;
    return components(included).stream()
        .anyMatch(component -> component.stream().anyMatch(bad) && isFair(component));
  }

  private boolean isFair(Set<Long> component) {
    BitSet served = new BitSet();
    for (long state : component) {
      for (int actor = 0; actor < semantics.fairActors(); actor++) {
        Transition step = stepOf(actor, state);
        if (step == null || component.contains(step.target())) {
          served.set(actor);
        }
      }
    }
    return served.cardinality() == semantics.fairActors();
  }

  /** Kosaraju's algorithm, since the explorer uses Tarjan's. */
  private List<Set<Long>> components(Predicate<Long> included) {
    Set<Long> unseen = graph.keySet().stream().filter(included).collect(Collectors.toSet());
    Set<Long> unplaced = new HashSet<>(unseen);
    Deque<Long> finished = new ArrayDeque<>();
    Map<Long, List<Long>> sources = new HashMap<>();
    graph.keySet().forEach(state -> visit(state, unseen, finished, sources));
    List<Set<Long>> components = new ArrayList<>();
    for (long root : finished) {
      Set<Long> component = new HashSet<>();
      Deque<Long> open = new ArrayDeque<>(List.of(root));
      while (!open.isEmpty()) {
        long state = open.pop();
        if (unplaced.remove(state)) {
          component.add(state);
          open.addAll(sources.getOrDefault(state, List.of()));
        }
      }
      components.add(component);
    }
    return components;
  }

  private void visit(
      long state, Set<Long> unseen, Deque<Long> finished, Map<Long, List<Long>> sources) {
    if (unseen.remove(state)) {
      for (Transition transition : graph.get(state)) {
        if (!transition.disturbed()) {
          sources.computeIfAbsent(transition.target(), target -> new ArrayList<>()).add(state);
          visit(transition.target(), unseen, finished, sources);
        }
      }
      finished.push(state);
    }
  }

  private boolean writesIfLeftAlone(int actor, long from) {
    Set<Long> seen = new HashSet<>();
    Transition step = stepOf(actor, from);
    while (step != null && !step.writes() && seen.add(step.target())) {
      step = stepOf(actor, step.target());
    }
    return step != null && step.writes();
  }

  /** Returns the actor's undisturbed step, or null if it is idle or must wait. */
  private Transition stepOf(int actor, long state) {
    for (Transition transition : graph.get(state)) {
      if (transition.actor() == actor && !transition.disturbed()) {
        return transition;
      }
    }
    return null;
  }

  private IntStream fairActors() {
    return IntStream.range(0, semantics.fairActors());
  }
}

package dev.podrace.explorer.internal.sets;

import static dev.podrace.explorer.internal.diagram.Diagrams.EMPTY;
import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.internal.diagram.Diagrams;
import dev.podrace.explorer.internal.replay.Property;
import dev.podrace.explorer.internal.search.Turn;
import dev.podrace.explorer.internal.sets.Space.Kept;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the states from which a weakly fair run breaks a liveness rule, as a fixed point (Emerson
 * and Lei, 1986). A run serves an actor where that takes a step or has none.
 */
final class FairRuns {
  /** A change that can be made this many times in a row is taken to lie on a cycle. */
  private static final int MAX_REPEATS = 8;

  private final Space space;
  private final Kept reachable;
  private final Diagrams diagrams;
  private final List<Question> fair;
  private final Cycles cycles;
  private final Steps cyclic;
  private final List<Steps> serving = new ArrayList<>();

  /** Needs the rows of every state that can be reached. */
  FairRuns(Space space, Kept reachable) {
    this.reachable = reachable;
    this.space = space;
    this.diagrams = space.diagrams;
    // The small actors come first, since they thin the states out at the least cost.
    this.fair =
        space.lessons.moves.stream()
            .filter(
                question ->
                    question.kind == Turn.Kind.PLAIN && !requireNonNull(question.actor).optional)
            .filter(question -> question.rows.stream().anyMatch(Row::leadsOn))
            .sorted(Comparator.comparingInt(question -> question.rows.size()))
            .toList();
    this.cycles = new Cycles(space.lessons, fair);
    ruleOutWhatCannotRecur();
    this.cyclic = Steps.forward(space, fair, cycles::mayHave);
    for (Question actor : fair) {
      serving.add(Steps.forwardOrStill(space, List.of(actor), cycles::mayHave));
    }
  }

  /** Returns a set with every fair cycle that breaks a rule. Each of its states leads to one. */
  Kept breaking(List<Property> properties) {
    Kept broken = space.keep(EMPTY);
    try (Kept hull = space.keep(reachable.set)) {
      dropThoseBoundToWrite(hull);
      dropThoseBeforeAnyCycle(hull);
      // Only now are the rules asked, since they may read much and few states are left.
      for (Property property : properties) {
        List<Question> test = List.of(space.lessons.ask(property.test()));
        space.learn(hull, test);
        Steps isFalse = Steps.where(space, test, row -> row.outcome() != Row.Outcome.TRUE);
        int failing = space.after(hull.set, isFalse);
        if (failing != EMPTY) {
          try (Kept left =
              space.keep(property.kind() == Property.Kind.ALWAYS_EVENTUALLY ? failing : hull.set)) {
            dropThoseAfterEveryCycle(left, isFalse);
            broken.set = diagrams.union(broken.set, left.set);
          }
        }
      }
    }
    return broken;
  }

  /** Each slot alone may allow a cycle that no state does. Objects come before wake-ups. */
  private void ruleOutWhatCannotRecur() {
    Set<Cycles.Change> tried = new HashSet<>();
    while (true) {
      Optional<Cycles.Change> next =
          cycles.changes().stream()
              .filter(change -> !tried.contains(change))
              .min(Comparator.comparing(change -> space.lessons.codes.isPosition(change.slot())));
      if (next.isEmpty()) {
        return;
      }
      tried.add(next.get());
      if (!mayRecur(next.get())) {
        cycles.ruleOut(next.get());
      }
    }
  }

  private boolean mayRecur(Cycles.Change change) {
    List<Question> actor = fair.stream().filter(each -> each.lead == change.actor()).toList();
    Steps making = Steps.forward(space, actor, row -> cycles.mayHave(row) && change.isMadeBy(row));
    Steps between = Steps.forward(space, fair, row -> cycles.mayHave(row) && !change.isMadeBy(row));
    try (Kept made = space.keep(space.after(reachable.set, making));
        Kept earlier = space.keep(EMPTY)) {
      for (int repeats = 1;
          repeats < MAX_REPEATS && made.set != EMPTY && made.set != earlier.set;
          repeats++) {
        earlier.set = made.set;
        space.close(made, between);
        made.set = space.after(made.set, making);
      }
      return made.set != EMPTY;
    }
  }

  /** An actor whose reads must lead it to a step that lies on no cycle would starve on a cycle. */
  private void dropThoseBoundToWrite(Kept states) {
    for (Question question : fair) {
      List<Question> actor = List.of(question);
      Steps leaving =
          Steps.where(
              space, actor, row -> row.leadsOn() && !cycles.mayHave(row) && cycles.lasts(row));
      try (Kept bound = space.keep(space.after(states.set, leaving))) {
        states.set = diagrams.minus(states.set, bound.set);
        if (bound.set != EMPTY) {
          space.close(
              bound,
              Steps.readsBackward(space, actor, row -> cycles.mayHave(row) && cycles.lasts(row)));
          states.set = diagrams.minus(states.set, bound.set);
        }
      }
    }
  }

  private void dropThoseBeforeAnyCycle(Kept states) {
    for (boolean shrinks = true; shrinks; ) {
      shrinks = false;
      for (Steps served : serving) {
        try (Kept onward =
            space.keep(diagrams.intersection(states.set, space.after(states.set, served)))) {
          if (onward.set != states.set) {
            space.close(onward, cyclic);
            int left = diagrams.intersection(states.set, onward.set);
            shrinks |= left != states.set;
            states.set = left;
          }
        }
      }
    }
  }

  /** In what is left, a component with no way out serves every actor, and has a failing state. */
  private void dropThoseAfterEveryCycle(Kept states, Steps isFalse) {
    List<Steps> duties = new ArrayList<>(List.of(isFalse));
    duties.addAll(serving);
    for (boolean shrinks = true; shrinks; ) {
      shrinks = false;
      for (Steps duty : duties) {
        try (Kept leading = space.keep(space.before(states.set, duty, states.set))) {
          for (boolean grows = leading.set != states.set; grows; ) {
            space.tidy();
            int more = diagrams.union(leading.set, space.before(states.set, cyclic, leading.set));
            grows = more != leading.set;
            leading.set = more;
          }
          shrinks |= leading.set != states.set;
          states.set = leading.set;
        }
      }
    }
  }
}

package dev.podrace.explorer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of a model, taken a move at a time. */
final class Run {
  final int[] vector;

  private final Model model;
  private final Stepper stepper;
  private final List<Step> steps = new ArrayList<>();

  Run(Model model) {
    this.model = model;
    this.vector = model.initialVector();
    this.stepper = new Stepper(model);
  }

  List<Step> steps() {
    return List.copyOf(steps);
  }

  boolean canTake(Move move) {
    Actor actor = move.actor();
    Node node = Stepper.nextNode(actor, vector[actor.slot]);
    Fault fault = move.fault();
    if (fault != null
        && (node == null
            || !List.of(node.faults).contains(fault)
            || !fault.canStrike(vector, stepper.reads))) {
      return false;
    }
    Cost cost = costToBegin(actor);
    return (cost == null || cost.isAffordable(vector, stepper.reads))
        && stepper.take(actor, vector.clone(), fault);
  }

  Step take(Move move) {
    Actor actor = move.actor();
    Fault fault = move.fault();
    Node node = Stepper.nextNode(actor, vector[actor.slot]);
    Event event =
        node == null
            ? new Event(actor.name(), new Call(actor.name(), "start", List.of()), null, null)
            : requireNonNull(node.edgeIn(vector, fault, stepper.reads).event);
    boolean writes = fault != null || stepper.peekCall(actor, vector[actor.slot], vector) < 0;
    Cost cost = costToBegin(actor);
    if (cost != null) {
      cost.charge(vector);
    }
    if (!stepper.take(actor, vector, fault)) {
      throw new IllegalStateException("'" + actor + "' cannot take step " + (steps.size() + 1));
    }
    Step step = new Step(event, fault == null ? null : fault.name, writes, snapshot());
    steps.add(step);
    return step;
  }

  private @Nullable Cost costToBegin(Actor actor) {
    return Position.isBetweenRuns(vector[actor.slot]) ? actor.cost : null;
  }

  private State snapshot() {
    int[] frozen = vector.clone();
    return new State() {
      @Override
      public <S> S get(Variable<S> variable) {
        synchronized (model.interpreter) {
          return variable.valueOf(frozen[variable.slot]);
        }
      }
    };
  }
}

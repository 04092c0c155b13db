package dev.podrace.explorer;

import dev.podrace.explorer.internal.replay.Agent;
import dev.podrace.explorer.internal.replay.Failure;
import dev.podrace.explorer.internal.replay.Move;
import dev.podrace.explorer.internal.replay.Position;
import dev.podrace.explorer.internal.replay.Program;
import dev.podrace.explorer.internal.replay.Property;
import dev.podrace.explorer.internal.replay.ReadChain;
import dev.podrace.explorer.internal.replay.Run;
import dev.podrace.explorer.internal.replay.Stepper;
import dev.podrace.explorer.internal.replay.View;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a model through a given run, with no search, and judges it afresh. On a new model, every
 * step runs the real pass and the real object.
 */
public final class Replay {
  private final Program program;
  private final Run run;

  /** The state before each step, and the one after the last. */
  private final List<StateVector> states = new ArrayList<>();

  /** Starts from the model's first state. */
  public Replay(Model model) {
    this.program = model.program();
    this.run = new Run(program);
    states.add(run.vector.copy());
  }

  /**
   * Lets an actor take its next step.
   *
   * @param fault the name of a fault that strikes the call, or null
   * @return nothing if the model has no such actor or fault, or does not allow that step now
   */
  public Optional<Step> step(String actor, @Nullable String fault) {
    Optional<Failure> striking =
        program.faults.stream().filter(f -> f.name.equals(fault)).findFirst();
    Optional<Agent> holder = insideAtomicRun();
    return program
        .everyActor()
        .filter(each -> each.name.equals(actor) && holder.orElse(each) == each)
        .findFirst()
        .filter(each -> fault == null || striking.isPresent())
        .map(each -> new Move(each, striking.orElse(null)))
        .filter(run::canTake)
        .map(this::take);
  }

  /** Says whether the present state breaks this safety rule. */
  public boolean breaks(String rule) {
    if (insideAtomicRun().isPresent()) {
      return false;
    }
    if (rule.equals(Model.NO_CRASH)) {
      return run.vector.get(Program.CRASHED) != 0;
    }
    if (rule.equals(Model.NO_DEADLOCK)) {
      Stepper stepper = new Stepper(program);
      return program.fairActors().stream()
              .anyMatch(actor -> ReadChain.stay(stepper, actor, run.vector).end == Stepper.BLOCKED)
          && ReadChain.areAllAtRest(stepper, program, run.vector);
    }
    return conditions(rule, Property.Kind.ALWAYS).anyMatch(each -> !each.holdsIn(run.vector));
  }

  /**
   * Says whether the steps from index {@code loopStart} on can repeat for ever, are weakly fair,
   * and break this liveness rule.
   */
  public boolean breaksForEver(String rule, int loopStart) {
    if (loopStart < 0
        || loopStart >= states.size()
        || insideAtomicRun().isPresent()
        || !states.get(loopStart).equals(run.vector)) {
      return false;
    }
    List<StateVector> loop =
        states.subList(loopStart, states.size()).stream()
            .filter(state -> insideAtomicRun(state).isEmpty())
            .toList();
    Stepper stepper = new Stepper(program);
    // An actor that can go on reading for ever changes nothing, so the loop does not starve it.
    for (Agent actor : program.fairActors()) {
      if (!actor.optional
          && run.moves().stream().skip(loopStart).noneMatch(move -> move.actor() == actor)
          && loop.stream().allMatch(state -> isEnabled(stepper, actor, state))
          && loop.stream()
              .noneMatch(state -> ReadChain.follow(stepper, actor, state).onlyReads())) {
        return false;
      }
    }
    return conditions(rule, Property.Kind.EVENTUALLY_ALWAYS)
            .anyMatch(each -> !loop.stream().allMatch(each::holdsIn))
        || conditions(rule, Property.Kind.ALWAYS_EVENTUALLY)
            .anyMatch(each -> loop.stream().noneMatch(each::holdsIn));
  }

  /** Says whether the actor has begun a run, and not yet ended it. */
  public boolean isInRun(String actor) {
    return program
        .everyActor()
        .anyMatch(
            each -> each.name.equals(actor) && !Position.isBetweenRuns(run.vector.get(each.slot)));
  }

  /** Says whether the actor is a disturbance. */
  public boolean isDisturbance(String actor) {
    return program.disturbances.stream().anyMatch(each -> each.name.equals(actor));
  }

  Step take(Move move) {
    Run.Taken taken = run.take(move);
    states.add(run.vector.copy());
    String actor = move.actor().name;
    Call call = taken.call() instanceof Call made ? made : new Call(actor, "start", List.of());
    return new Step(
        new Event(actor, call, taken.reply().value, taken.reply().error),
        move.fault() == null ? null : move.fault().name,
        taken.writes(),
        Model.stateOf(View.lasting(program, run.vector)));
  }

  private static boolean isEnabled(Stepper stepper, Agent actor, StateVector state) {
    return stepper.peek(actor, state.get(actor.slot), state) >= Stepper.WRITES;
  }

  private Optional<Agent> insideAtomicRun() {
    return insideAtomicRun(run.vector);
  }

  private Optional<Agent> insideAtomicRun(StateVector state) {
    return program.everyActor().filter(actor -> actor.isInsideAtomicRun(state)).findFirst();
  }

  private Stream<Property> conditions(String rule, Property.Kind kind) {
    return program.properties.stream()
        .filter(each -> each.rule().equals(rule) && each.kind() == kind);
  }
}

package dev.podrace.explorer;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a model through a given run, with no search, and judges it afresh. On a new model, every
 * step runs the real pass and the real object.
 */
public final class Replay {
  private final Model model;
  private final Run run;
  private final List<Move> moves = new ArrayList<>();

  /** The state before each step, and the one after the last. */
  private final List<int[]> states = new ArrayList<>();

  /** Starts from the model's first state. */
  public Replay(Model model) {
    this.model = model;
    this.run = new Run(model);
    states.add(run.vector.clone());
  }

  /**
   * Lets an actor take its next step.
   *
   * @param fault the name of a fault that strikes the call, or null
   * @return nothing if the model has no such actor or fault, or does not allow that step now
   */
  public Optional<Step> step(String actor, @Nullable String fault) {
    Optional<Fault> striking = model.faults.stream().filter(f -> f.name.equals(fault)).findFirst();
    Optional<Actor> holder = insideAtomicRun();
    return everyActor()
        .filter(each -> each.name().equals(actor) && holder.orElse(each) == each)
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
      return run.vector[model.crashedSlot] != 0;
    }
    if (rule.equals(Model.NO_DEADLOCK)) {
      Stepper stepper = new Stepper(model);
      return model.fairActors.stream()
              .anyMatch(actor -> ReadChain.stay(stepper, actor, run.vector).end == Stepper.BLOCKED)
          && ReadChain.areAllAtRest(stepper, model, run.vector);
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
        || !Arrays.equals(states.get(loopStart), run.vector)) {
      return false;
    }
    List<int[]> loop =
        states.subList(loopStart, states.size()).stream()
            .filter(state -> insideAtomicRun(state).isEmpty())
            .toList();
    Stepper stepper = new Stepper(model);
    for (Actor actor : model.fairActors) {
      if (moves.stream().skip(loopStart).noneMatch(move -> move.actor() == actor)
          && loop.stream().allMatch(state -> isEnabled(stepper, actor, state))) {
        return false;
      }
    }
    return conditions(rule, Property.Kind.EVENTUALLY_ALWAYS)
            .anyMatch(each -> !loop.stream().allMatch(each::holdsIn))
        || conditions(rule, Property.Kind.ALWAYS_EVENTUALLY)
            .anyMatch(each -> loop.stream().noneMatch(each::holdsIn));
  }

  private Step take(Move move) {
    Step step = run.take(move);
    moves.add(move);
    states.add(run.vector.clone());
    return step;
  }

  private static boolean isEnabled(Stepper stepper, Actor actor, int[] state) {
    return stepper.peek(actor, state[actor.slot], state) >= Stepper.WRITES;
  }

  private Optional<Actor> insideAtomicRun() {
    return insideAtomicRun(run.vector);
  }

  private Optional<Actor> insideAtomicRun(int[] state) {
    return everyActor()
        .filter(actor -> actor.atomic && !Position.isBetweenRuns(state[actor.slot]))
        .findFirst();
  }

  private Stream<Actor> everyActor() {
    return Stream.concat(model.fairActors.stream(), model.disturbances.stream());
  }

  private Stream<Property> conditions(String rule, Property.Kind kind) {
    return model.properties.stream()
        .filter(each -> each.rule().equals(rule) && each.kind() == kind);
  }
}

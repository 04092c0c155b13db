package dev.podrace.explorer.internal.replay;

import dev.podrace.explorer.internal.state.StateVector;

/** Lets the fair actors take turns, a whole run each, until none would change anything. */
final class Settling {
  private static final int MAX_STEPS = 100_000;

  private final Program program;
  private final StateVector vector;
  private final Stepper stepper;
  private int steps;

  private Settling(Program program, StateVector vector) {
    this.program = program;
    this.vector = vector;
    this.stepper = new Stepper(program);
  }

  static void run(Program program, StateVector vector) {
    Settling settling = new Settling(program, vector);
    int before;
    do {
      before = settling.steps;
      // A member that appears in a round has its turn in that round, as if it had been there.
      for (int next = 0; next < program.fairActors().size(); ) {
        Agent actor = program.fairActors().get(next);
        if (!actor.sitsOutSettling) {
          settling.takeTurn(actor);
        }
        next = program.fairActors().indexOf(actor) + 1;
      }
    } while (settling.steps > before);
  }

  /** Ends with the run, or earlier if the actor is left to wait or poll for another. */
  private void takeTurn(Agent actor) {
    do {
      ReadChain chain = ReadChain.follow(stepper, actor, vector);
      if (chain.isAtRest()) {
        if (chain.reaches(Position.IDLE)) {
          vector.set(actor.slot, Position.IDLE);
        }
        return;
      }
      step(actor);
    } while (!Position.isBetweenRuns(vector.get(actor.slot)));
  }

  private void step(Agent actor) {
    do {
      if (!stepper.take(actor, vector, null)) {
        throw Stepper.waitsAfterWriting(actor);
      }
      if (++steps > MAX_STEPS) {
        throw program.unfit("the model never settles: '" + actor + "' keeps working");
      }
    } while (actor.isInsideAtomicRun(vector));
  }
}

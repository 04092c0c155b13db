package dev.podrace.explorer;

/** Lets the fair actors take turns, a whole run each, until none would change anything. */
final class Settling {
  private static final int MAX_STEPS = 100_000;

  private final int[] vector;
  private final Stepper stepper;
  private int steps;

  private Settling(Model model, int[] vector) {
    this.vector = vector;
    this.stepper = new Stepper(model);
  }

  static void run(Model model, int[] vector) {
    Settling settling = new Settling(model, vector);
    int before;
    do {
      before = settling.steps;
      model.fairActors.stream().filter(actor -> !actor.sitsOutSettling).forEach(settling::takeTurn);
    } while (settling.steps > before);
  }

  /** Ends with the run, or earlier if the actor is left to wait or poll for another. */
  private void takeTurn(Actor actor) {
    do {
      ReadChain chain = ReadChain.follow(stepper, actor, vector);
      if (chain.isAtRest()) {
        if (chain.reaches(Position.IDLE)) {
          vector[actor.slot] = Position.IDLE;
        }
        return;
      }
      step(actor);
    } while (!Position.isBetweenRuns(vector[actor.slot]));
  }

  private void step(Actor actor) {
    do {
      if (!stepper.take(actor, vector, null)) {
        throw Stepper.waitsAfterWriting(actor);
      }
      if (++steps > MAX_STEPS) {
        throw new ModelException("the model never settles: '" + actor + "' keeps working");
      }
    } while (actor.atomic && !Position.isBetweenRuns(vector[actor.slot]));
  }
}

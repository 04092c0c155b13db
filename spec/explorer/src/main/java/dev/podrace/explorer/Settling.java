package dev.podrace.explorer;

/** Lets the fair actors take turns, a whole run each, until none would change anything. */
final class Settling {
  private static final int MAX_STEPS = 100_000;

  private Settling() {}

  static void run(Model model, int[] vector) {
    Stepper stepper = new Stepper(model);
    int steps = 0;
    for (boolean moved = true; moved; ) {
      moved = false;
      for (Actor actor : model.fairActors) {
        ReadChain chain = new ReadChain(actor, stepper);
        chain.follow(vector);
        if (chain.end == Stepper.IDLE) {
          vector[actor.slot] = Position.IDLE;
        }
        if (chain.isAtRest()) {
          continue;
        }
        moved = true;
        while (stepper.take(actor, vector, null)) {
          if (++steps > MAX_STEPS) {
            throw new ModelException("the model never settles: '" + actor + "' keeps working");
          }
          if (Position.isBetweenRuns(vector[actor.slot])) {
            break;
          }
        }
      }
    }
  }
}

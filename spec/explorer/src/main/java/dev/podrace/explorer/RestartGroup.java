package dev.podrace.explorer;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The objects, actors and timers of one process. */
public final class RestartGroup {
  private final Model model;
  private final Call call;
  private final List<Shared<?, ?>> objects = new ArrayList<>();
  private final List<Actor> actors = new ArrayList<>();

  RestartGroup(Model model, String name) {
    this.model = model;
    this.call = new Call(name, "restart", List.of());
  }

  /** Makes a restart put the object back in its initial state. */
  public <I, S> Shared<I, S> add(Shared<I, S> object) {
    model.requireOpen();
    objects.add(object);
    return object;
  }

  /** Makes a restart cut off the actor's run and drop its wake-up. */
  public Actor add(Actor actor) {
    model.requireOpen();
    actors.add(actor);
    return actor;
  }

  /** Makes a restart cancel the timers. */
  public Timers add(Timers timers) {
    add(timers.table);
    return timers;
  }

  /** Restarts the process, in one step. Call it from a disturbance or from an outside actor. */
  public void restart() {
    model.interpreter.perform(new Action.Restart(call, this));
  }

  /** Matches this group's restarts, for monitors. */
  public Predicate<Call> restarts() {
    return call::equals;
  }

  /** Returns the actors that were reset. */
  List<Actor> reset(int[] vector, Footprint reads) {
    for (Shared<?, ?> object : objects) {
      reads.add(object.slot); // Its value decides whether this is a change.
      vector[object.slot] = 0;
    }
    for (Actor actor : actors) {
      vector[actor.slot] = actor.initialPosition();
    }
    return actors;
  }
}

package dev.podrace.explorer;

import dev.podrace.explorer.internal.replay.Action;
import dev.podrace.explorer.internal.replay.Group;
import dev.podrace.explorer.internal.replay.Program;
import java.util.List;
import java.util.function.Predicate;

/** The objects, actors and timers of one process. */
public final class RestartGroup {
  private final Program program;
  private final Group group = new Group();
  private final Call call;

  RestartGroup(Program program, String name) {
    this.program = program;
    this.call = new Call(name, "restart", List.of());
  }

  /** Makes a restart put the object back in its initial state. */
  public <I, S> Shared<I, S> add(Shared<I, S> object) {
    program.requireNew(object.firstSlot);
    group.objects.add(object.source);
    return object;
  }

  /** Makes a restart cut off the actor's run and drop its wake-up. */
  public Actor add(Actor actor) {
    program.requireNew(actor.agent.slot);
    group.actors.add(actor.agent);
    return actor;
  }

  /** Makes a restart cancel the timers. */
  public Timers add(Timers timers) {
    add(timers.table);
    return timers;
  }

  /** Restarts the process, in one step. Call it from a disturbance or from an outside actor. */
  public void restart() {
    program.interpreter.perform(new Action.Restart(call, group));
  }

  /** Matches this group's restarts, for monitors. */
  public Predicate<Call> restarts() {
    return call::equals;
  }
}

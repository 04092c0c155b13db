package dev.podrace.explorer;

import dev.podrace.explorer.internal.replay.Memo;
import dev.podrace.explorer.internal.replay.Program;
import dev.podrace.explorer.internal.replay.Slot;
import dev.podrace.explorer.internal.replay.Watcher;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/** Memory that a rule keeps of past calls. It is part of the state. */
public final class Monitor<S> extends Variable<S> {
  /** How a monitor follows the calls that it watches. It must be a pure function. */
  @FunctionalInterface
  public interface Update<S> {
    /** Returns the monitor's next value. {@code before} is the state just before the call. */
    S next(S current, Event event, State before);
  }

  private final Program program;
  private final Slot<S> slot;
  private final Update<S> update;
  private final Map<Event, Memo> updates = new HashMap<>();

  Monitor(Program program, Slot<S> slot, Predicate<Call> watched, Update<S> update) {
    super(slot, state -> state.get(slot));
    this.program = program;
    this.slot = slot;
    this.update = update;
    program.monitors.add(
        new Watcher(
            slot,
            call -> watched.test((Call) call),
            (actor, call, reply) ->
                updates.computeIfAbsent(
                    new Event(actor, (Call) call, reply.value, reply.error), this::after)));
  }

  private Memo after(Event event) {
    return new Memo(
        program,
        "monitor '" + name() + "'",
        before -> slot.idOf(update.next(before.get(slot), event, Model.stateOf(before))));
  }
}

package dev.podrace.explorer;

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

  final Predicate<Call> watched;

  private final Model model;
  private final Update<S> update;
  private final Map<Event, Memo> updates = new HashMap<>();

  Monitor(Model model, String name, S initial, Predicate<Call> watched, Update<S> update) {
    super(model, name, initial);
    this.model = model;
    this.watched = watched;
    this.update = update;
  }

  /** Returns the number of this monitor's value after the event, as a function of the state. */
  Memo after(Event event) {
    return updates.computeIfAbsent(
        event,
        seen ->
            new Memo(
                model,
                "monitor '" + name() + "'",
                before -> idOf(update.next(before.get(this), seen, before))));
  }
}

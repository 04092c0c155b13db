package dev.podrace.explorer;

import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Named timers on one clock. An armed timer fires in the end, unless it is cancelled, and wakes its
 * actor. Timers fire in any order, except that none overtakes a shorter one that was armed before
 * it.
 */
public final class Timers {
  final Shared<TimerTable, List<TimerTable.Armed>> table;

  private final Model model;
  private final Map<String, Actor> targets = new HashMap<>();

  Timers(Model model, String name) {
    this.model = model;
    this.table =
        model.share(
            name,
            TimerTable.class,
            List.of(),
            armed -> new OrderedTimerTable(armed, timer -> targetOf(timer).wake()),
            OrderedTimerTable::armed);
  }

  /** Declares a timer. Its firing shows in a counterexample as a step of the actor "timer NAME". */
  public void declare(String timer, Actor wakes) {
    model.actor("timer " + timer, () -> table.proxy().fire(timer)).periodic().atomic();
    targets.put(timer, wakes);
  }

  /** Arms a timer, in place of any earlier deadline. One step. */
  public void arm(String timer, Duration duration) {
    armTogether(Map.of(timer, duration));
  }

  /** Arms several timers at the same instant. One step. */
  void armTogether(Map<String, Duration> durations) {
    durations.keySet().forEach(this::targetOf);
    table.proxy().arm(Collections.unmodifiableMap(new TreeMap<>(durations)));
  }

  /** Disarms a timer. A wake-up that it has already given stays. One step. */
  public void cancel(String timer) {
    targetOf(timer);
    table.proxy().cancel(timer);
  }

  /** Says whether a timer is armed in a state, for rules. */
  boolean isArmed(State state, String timer) {
    targetOf(timer);
    return state.get(table).stream().anyMatch(armed -> armed.name().equals(timer));
  }

  private Actor targetOf(String timer) {
    Actor target = targets.get(timer);
    if (target == null) {
      throw new ModelException("timer '" + timer + "' was not declared in '" + table + "'");
    }
    return target;
  }
}

package dev.podrace.explorer;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Named timers. An armed timer fires in the end, unless it is cancelled, and wakes its actor.
 * Timers fire in any order, except that none overtakes a shorter one on its clock that was armed
 * before it.
 */
public final class Timers {
  private record Timer(Actor wakes, String clock) {}

  final Shared<TimerTable, Map<String, List<TimerTable.Armed>>> table;

  private final Model model;
  private final Map<String, Timer> timers = new HashMap<>();

  Timers(Model model, String name) {
    this.model = model;
    this.table =
        model.shareByKey(
            name,
            TimerTable.class,
            Map.<String, List<TimerTable.Armed>>of(),
            clocks ->
                new OrderedTimerTable(
                    clocks, timer -> named(timer).clock(), timer -> named(timer).wakes().wake()));
  }

  /**
   * Declares a timer on the common clock. Its firing shows in a counterexample as a step of the
   * actor "timer NAME".
   */
  public void declare(String timer, Actor wakes) {
    declare(timer, wakes, "");
  }

  /**
   * Declares a timer on the named clock. Each clock is a slot of its own, and timers on different
   * clocks fire in any order.
   */
  public void declare(String timer, Actor wakes, String clock) {
    model.actor("timer " + timer, () -> table.proxy().fire(timer)).agent.becomeTimer();
    timers.put(timer, new Timer(wakes, clock));
  }

  /** Arms a timer, in place of any earlier deadline. One step. */
  public void arm(String timer, Duration duration) {
    named(timer);
    table.proxy().arm(timer, duration);
  }

  /** Disarms a timer. A wake-up that it has already given stays. One step. */
  public void cancel(String timer) {
    named(timer);
    table.proxy().cancel(timer);
  }

  private Timer named(String name) {
    Timer timer = timers.get(name);
    if (timer == null) {
      throw new ModelException("timer '" + name + "' was not declared in '" + table + "'");
    }
    return timer;
  }
}

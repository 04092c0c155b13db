package dev.podrace.spec.neighbour;

import dev.podrace.explorer.Actor;
import dev.podrace.explorer.Call;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.RestartGroup;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.controlplane.Wiring;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import dev.podrace.model.port.PortException;
import dev.podrace.spec.controller.Controller;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.ExplorerDriver;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Registers a neighbour's wiring as a {@link Controller}, and keeps the lanes and bounds of its
 * scenario.
 */
public final class Rig<P> {
  private final Model model;
  private final String controller;
  private final Effort effort;
  private final int usualBudget;
  private final ExplorerDriver<P> driver;
  private final Controller registered;
  private final Map<String, String> lanes = new LinkedHashMap<>();
  private final List<String> disturbances = new ArrayList<>();

  /** Starts a model whose budget is {@code usualBudget}, unless the effort says otherwise. */
  public Rig(String controller, Effort effort, int usualBudget) {
    this(new Model(effort.budgetFor(usualBudget)), controller, effort, usualBudget);
  }

  /** Joins a model that has other actors too. */
  public Rig(Model model, String controller, Effort effort, int usualBudget) {
    this.model = model;
    this.controller = controller;
    this.effort = effort;
    this.usualBudget = usualBudget;
    this.driver = new ExplorerDriver<>(model, controller);
    this.registered = new Controller(model, controller);
  }

  /** Returns the model. */
  public Model model() {
    return model;
  }

  /** Returns the controller's wake-ups. */
  public Wakeups<P> wakeups() {
    return driver;
  }

  /** Returns what a restart of the controller resets. */
  public RestartGroup process() {
    return registered.process();
  }

  /** Says whether the budget is enough for the scenario's goals. */
  public boolean expectsGoals() {
    return effort.affords(usualBudget);
  }

  /** Returns the name of a pass's actor: {@code WatchNodes} is "watch nodes". */
  public static String actorOf(Stage<?> pass) {
    return pass.getClass()
        .getSimpleName()
        .replaceAll("(?<=.)(?=[A-Z])", " ")
        .toLowerCase(Locale.ROOT);
  }

  /** Makes an actor of each pass of the wiring, but for those that are left out. */
  public void cast(
      Wiring<P> wiring, P parts, Function<Stage<P>, String> laneOf, List<Stage<P>> leftOut) {
    driver.hand(parts);
    leftOut.forEach(driver::leaveOut);
    for (Stage<P> pass : Lists.concat(wiring.atStart(), wiring.onDemand())) {
      if (!leftOut.contains(pass)) {
        Actor actor = registered.pass(actorOf(pass), pass, driver::runStage);
        driver.adopt(pass, actor);
        lanes.put(actor.name(), laneOf.apply(pass));
        if (wiring.atStart().contains(pass)) {
          actor.startsWoken();
        }
      }
    }
  }

  /** Adds a fair actor outside the controller, which acts in one step whenever it can. */
  public void bystander(String name, Runnable step) {
    model.actor(name, step).periodic().atomic();
    lanes.put(name, name);
  }

  /** Adds something that may happen once in a run. If the API refuses it, it does not happen. */
  public void once(String lane, String what, Runnable action) {
    disturb(lane, what, action);
    disturbances.add(what);
  }

  /** Lets the controller lose all its memory. {@code outside} is what others see of that. */
  public void restarts(Runnable outside) {
    int times = effort.limitFor(1, usualBudget);
    String what = registered.mayRestart(times, outside);
    lanes.put(what, controller);
    disturbances.add(what + upTo(times));
  }

  /** Lets any of the calls fail without effect, and lets a write also fail having taken effect. */
  public void callsFail(Predicate<Call> reads, Predicate<Call> writes) {
    int times = effort.limitFor(1, usualBudget);
    registered.callsMayFail(times, reads, writes);
    disturbances.add(
        "a call of the " + controller + " fails, with or without effect" + upTo(times));
  }

  /** Returns the lane of an actor that this rig added. */
  public Optional<String> laneOf(String actor) {
    return Optional.ofNullable(lanes.get(actor));
  }

  /** Returns the bounds that the rig knows of, then the others. */
  public List<String> bounds(List<String> others) {
    return Lists.concat(
        List.of(
            "at most " + effort.budgetFor(usualBudget) + " of: " + String.join("; ", disturbances),
            "a call that takes effect does so before it returns"),
        expectsGoals() ? others : Lists.plus(others, Effort.GOALS_WAIVED));
  }

  private void disturb(String lane, String what, Runnable action) {
    Runnable attempt =
        () -> {
          try {
            action.run();
          } catch (PortException refused) {
            // It changed nothing, so the explorer does not count it as a step.
          }
        };
    model.disturbance(what, attempt, model.allowance(1));
    lanes.put(what, lane);
  }

  private static String upTo(int times) {
    return times == 1 ? "" : " (up to " + times + " times)";
  }
}

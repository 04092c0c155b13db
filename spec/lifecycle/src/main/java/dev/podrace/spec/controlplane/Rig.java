package dev.podrace.spec.controlplane;

import dev.podrace.explorer.Actor;
import dev.podrace.explorer.Call;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.Shared;
import dev.podrace.model.api.ApiStore;
import dev.podrace.model.api.Kind;
import dev.podrace.model.api.Patch;
import dev.podrace.model.api.Table;
import dev.podrace.model.api.View;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.component.Component;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import dev.podrace.model.port.PortException;
import dev.podrace.spec.controller.Controller;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.ExplorerDriver;
import dev.podrace.spec.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Registers a controller's views, components and passes as a {@link Controller}, and keeps the
 * story and bounds of its scenario.
 */
final class Rig<P> {
  static final String API_SERVER = "API server";

  final Model model;
  final Story story = new Story();
  final ExplorerDriver<P> wakeups;
  final Controller controller;

  private final String name;
  private final Effort effort;
  private final int usualBudget;
  private final List<String> disturbances = new ArrayList<>();
  private Function<Stage<P>, String> laneOf = Rig::actorOf;
  private Predicate<Call> reads = call -> false;
  private Predicate<Call> writes = call -> false;

  /** Starts a model whose budget is {@code usualBudget}, unless the effort says otherwise. */
  Rig(String name, Effort effort, int usualBudget) {
    this(new Model(effort.budgetFor(usualBudget)), name, effort, usualBudget);
  }

  /** Joins a model that has other actors too. */
  Rig(Model model, String name, Effort effort, int usualBudget) {
    this.model = model;
    this.name = name;
    this.effort = effort;
    this.usualBudget = usualBudget;
    this.wakeups = new ExplorerDriver<>(model, name, this::actorFor);
    this.controller = new Controller(model, name);
  }

  /** Returns the name of a pass's actor: {@code WatchNodes} is "watch nodes". */
  static String actorOf(Stage<?> pass) {
    return pass.getClass()
        .getSimpleName()
        .replaceAll("(?<=.)(?=[A-Z])", " ")
        .toLowerCase(Locale.ROOT);
  }

  /** Shares one kind of the store, with a slot for each object. It holds these at first. */
  @SuppressWarnings("unchecked") // A class literal cannot name View<T>.
  static <T> Shared<View<T>, Table<T>> share(
      Model model, String plural, Kind<T> kind, List<T> objects, Consumer<View<T>> listen) {
    return model.shareByKey(
        plural,
        (Class<View<T>>) (Class<?>) View.class,
        Table.of(kind, objects).entries(),
        entries -> {
          View<T> view = new ApiStore().view(kind, new Table<>(entries));
          listen.accept(view);
          return view;
        },
        Table::new);
  }

  /** Matches the patches of one class. */
  static Predicate<Call> patches(
      Shared<? extends View<?>, ?> view, Class<? extends Patch<?>> type) {
    return view.calls("patch").and(call -> type.isInstance(call.arguments().get(1)));
  }

  /** Adds a kind, whose calls may fail and are told. */
  <T> Shared<View<T>, Table<T>> view(
      String plural, Kind<T> kind, List<T> objects, BiConsumer<View<T>, Wakeups<P>> listen) {
    Shared<View<T>, Table<T>> view =
        share(model, plural, kind, objects, restored -> listen.accept(restored, wakeups));
    mayFail(
        view.calls("list", "find", "get", "nextEvent"),
        view.calls("create", "update", "put", "patch", "patchStatus", "delete"));
    story.say(view.calls("list"), "lists the " + plural + ":");
    story.say(view.calls("get"), "reads the " + kind.name() + " %s:");
    story.say(view.calls("create"), "creates the " + kind.name() + " %s");
    story.say(view.calls("update", "put"), "writes the " + kind.name() + " %s");
    story.say(view.calls("delete"), "deletes the " + kind.name() + " %s%s");
    Predicate<Call> polls = view.calls("nextEvent");
    story.sayIf(
        event -> polls.test(event.call()) && !Optional.empty().equals(event.reply()),
        "takes the next event:");
    story.show(plural, state -> state.get(view));
    story.atParty(view, API_SERVER);
    return view;
  }

  /** Adds a part of the controller's memory. */
  <I extends Component<S>, S> Shared<I, S> component(
      String what, Class<I> type, S initial, BiFunction<Concurrency, S, I> create) {
    Function<S, I> restore = state -> create.apply(effort.concurrency(), state);
    return controller.process().add(model.share(what, type, initial, restore, I::snapshot));
  }

  /** Adds calls on another port to those that may fail. */
  void mayFail(Predicate<Call> moreReads, Predicate<Call> moreWrites) {
    reads = reads.or(moreReads);
    writes = writes.or(moreWrites);
  }

  /** Starts the controller, without the passes that are left out. */
  void cast(
      List<Stage<P>> atStart, P parts, Function<Stage<P>, String> lanes, List<Stage<P>> leftOut) {
    laneOf = lanes;
    wakeups.hand(parts);
    leftOut.forEach(pass -> wakeups.leaveOut(pass.getClass()));
    atStart.forEach(pass -> wakeups.actorOf(pass).ifPresent(Actor::startsWoken));
  }

  private Actor actorFor(ExplorerDriver<P> driver, Stage<P> pass) {
    // A pass that has fields is one of several.
    String actor =
        actorOf(pass)
            + pass.toString().replaceAll("^\\w+\\[|]$", "").replaceAll("(^|, )\\w+=", " ");
    story.inLane(actor, laneOf.apply(pass));
    return controller.pass(actor, pass, driver::runStage);
  }

  /** Adds a fair actor outside the controller, which acts in one step whenever it can. */
  void bystander(String actor, Runnable step) {
    model.actor(actor, step).periodic().atomic();
    story.inLane(actor, actor);
  }

  /** Adds something that may happen once in a run. If the API refuses it, it does not happen. */
  void once(String lane, String what, Runnable action) {
    Runnable attempt =
        () -> {
          try {
            action.run();
          } catch (PortException refused) {
            // It changed nothing, so the explorer does not count it as a step.
          }
        };
    model.disturbance(what, attempt, model.allowance(1));
    story.inLane(what, lane);
    disturbances.add(what);
  }

  /** Says whether the budget is enough for the scenario's goals. */
  boolean expectsGoals() {
    return effort.affords(usualBudget);
  }

  /**
   * Ends the building. A call may fail, a write also having taken effect, and the controller may
   * lose all its memory.
   *
   * @param onRestart what others see of a restart
   */
  World world(String setting, Runnable onRestart, List<String> bounds) {
    int times = effort.limitFor(1, usualBudget);
    String upTo = times == 1 ? "" : " (up to " + times + " times)";
    controller.callsMayFail(times, reads, writes);
    disturbances.add("a call of the " + name + " fails, with or without effect" + upTo);
    String restart = controller.mayRestart(times, onRestart);
    story.inLane(restart, name);
    disturbances.add(restart + upTo);
    List<String> own =
        List.of(
            "at most " + effort.budgetFor(usualBudget) + " of: " + String.join("; ", disturbances),
            "a call that takes effect does so before it returns");
    return new World(
        model,
        setting,
        Lists.concat(own, expectsGoals() ? bounds : Lists.plus(bounds, Effort.GOALS_WAIVED)),
        story);
  }
}

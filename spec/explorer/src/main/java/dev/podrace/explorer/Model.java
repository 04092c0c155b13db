package dev.podrace.explorer;

import dev.podrace.explorer.internal.Engine;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A system to explore: shared objects, the actors that call them, what may go wrong and what must
 * hold. Build it on one thread. It cannot be changed once it has been searched.
 *
 * <p>States, arguments, replies and stages must be immutable and compare by value.
 */
public final class Model {
  /** The rule that is broken when an exception escapes a pass. */
  public static final String NO_CRASH = "no-crash";

  /** The rule that is broken when an actor waits and no fair actor can change anything. */
  public static final String NO_DEADLOCK = "no-deadlock";

  static {
    Engine.install(new Inquiries());
  }

  final Interpreter interpreter = new Interpreter(this);
  final List<Actor> fairActors = new ArrayList<>();
  final List<Actor> disturbances = new ArrayList<>();
  final List<Fault> faults = new ArrayList<>();
  final List<Monitor<?>> monitors = new ArrayList<>();
  final List<Variable<?>> variables = new ArrayList<>();
  final List<Property> properties = new ArrayList<>();
  final List<Goal> goals = new ArrayList<>();
  final int crashedSlot;
  final Allowance budget;

  boolean ranked;

  private final Set<String> names = new HashSet<>();
  private int slots;
  private boolean startsSettled;
  private boolean frozen;

  /** Creates an empty model in which a run may have {@code budget} disturbances and faults. */
  public Model(int budget) {
    this.crashedSlot = newSlot();
    this.budget = allowance(budget);
  }

  /**
   * Adds a shared object. Its transitions come from the real implementation: for each new pair of
   * state and call, it is restored, called and read out.
   */
  public <I, T extends I, S> Shared<I, S> share(
      String name, Class<I> type, S initial, Function<S, T> restore, Function<T, S> snapshot) {
    return declare(new Shared<>(this, claim("object", name), type, initial, restore, snapshot));
  }

  /** Adds a shared object that holds one value. */
  @SuppressWarnings("unchecked") // A class literal cannot name Register<S>.
  public <S> Shared<Register<S>, S> register(String name, S initial) {
    Class<Register<S>> type = (Class<Register<S>>) (Class<?>) Register.class;
    return share(name, type, initial, PlainRegister<S>::new, PlainRegister::get);
  }

  /** Adds a weakly fair actor, which runs {@code pass} once each time that it is woken. */
  public Actor actor(String name, Runnable pass) {
    return actor(name, name, singleStage(pass));
  }

  /**
   * Adds a weakly fair actor whose pass comes in stages. Each stage hands a value to the next, or
   * null to end the pass. Only that value is remembered of earlier replies, which saves states.
   */
  public <V> Actor actor(String name, V first, Function<V, @Nullable V> stages) {
    Actor actor = new Actor(this, claim("actor", name), fairActors.size(), first, stages);
    fairActors.add(actor);
    return actor;
  }

  /**
   * Adds something that may happen at any moment, in one step, but need not. It draws on the budget
   * and on each of {@code limits}, unless it changes nothing.
   */
  public void disturbance(String name, Runnable action, Allowance... limits) {
    Actor actor = new Actor(this, claim("actor", name), -1, name, singleStage(action));
    actor.atomic().periodic().cost = costOf(limits);
    disturbances.add(actor);
  }

  /**
   * Lets the matching calls of fair actors throw {@code error} without effect. Each failure draws
   * on the budget and on each of {@code limits}.
   */
  public Fault fault(
      String name, Predicate<Call> calls, RuntimeException error, Allowance... limits) {
    Fault fault =
        new Fault(this, claim("fault", name), faults.size(), calls, error, costOf(limits));
    faults.add(fault);
    return fault;
  }

  /** Creates a limit that some disturbances and faults share, within the budget. */
  public Allowance allowance(int times) {
    if (times < 0) {
      throw new ModelException("a budget cannot be negative, but is " + times);
    }
    return new Allowance(newSlot(), times);
  }

  /** Creates a group of objects and actors that lose their memory together. */
  public RestartGroup restartGroup(String name) {
    return new RestartGroup(this, claim("object", name));
  }

  /** Creates a set of timers that share a clock. */
  public Timers timers(String name) {
    return new Timers(this, name);
  }

  /** Adds state that follows the {@code watched} calls, for rules to read. No restart resets it. */
  public <S> Monitor<S> monitor(
      String name, S initial, Predicate<Call> watched, Monitor.Update<S> update) {
    Monitor<S> monitor = new Monitor<>(this, claim("object", name), initial, watched, update);
    monitors.add(monitor);
    return declare(monitor);
  }

  /** Safety: {@code holds} is true in every reachable state. */
  public void always(String rule, Predicate<State> holds) {
    require(rule, Property.Kind.ALWAYS, holds);
  }

  /** Safety: no watched call is {@code forbidden}, judged in the state just before it. */
  public void never(String rule, Predicate<Call> watched, BiPredicate<Event, State> forbidden) {
    Monitor<Boolean> broken =
        monitor(
            rule + " #" + monitors.size(),
            false,
            watched,
            (seen, event, before) -> seen || forbidden.test(event, before));
    always(rule, state -> !state.get(broken));
  }

  /** Liveness: in every weakly fair run, {@code holds} becomes true and stays true. */
  public void eventuallyAlways(String rule, Predicate<State> holds) {
    require(rule, Property.Kind.EVENTUALLY_ALWAYS, holds);
  }

  /** Liveness: in every weakly fair run, {@code holds} is true again and again. */
  public void alwaysEventually(String rule, Predicate<State> holds) {
    require(rule, Property.Kind.ALWAYS_EVENTUALLY, holds);
  }

  /** Some state must satisfy {@code reached}, so that the model cannot pass by doing nothing. */
  public void mustReach(String goal, Predicate<State> reached) {
    requireOpen();
    Memo test = new Memo(this, "goal '" + goal + "'", state -> reached.test(state) ? 1 : 0);
    goals.add(new Goal(goal, test));
  }

  /** Some watched call must satisfy {@code reached}, judged in the state just before it. */
  public void mustSee(String goal, Predicate<Call> watched, BiPredicate<Event, State> reached) {
    Goal seen = new Goal(goal, null);
    goals.add(seen);
    // The monitor never changes, so it costs no states and leaves the call a lazy read.
    monitor(
        "goal " + goal,
        goal,
        watched,
        (unchanged, event, before) -> {
          if (reached.test(event, before)) {
            seen.reached = true;
          }
          return unchanged;
        });
  }

  /**
   * Starts the search from the state in which the fair actors come to rest when they take turns
   * undisturbed. What leads up to that state is one run, and is not explored.
   */
  public void startSettled() {
    requireOpen();
    startsSettled = true;
  }

  /** Returns the names of the rules that were added, each once. */
  public List<String> rules() {
    return properties.stream().map(Property::rule).distinct().toList();
  }

  /** Returns the fair actors, in the order in which they were added. */
  public List<Actor> actors() {
    return List.copyOf(fairActors);
  }

  /** Returns how many disturbances and faults a run may have. */
  public int budget() {
    return budget.times;
  }

  int newSlot() {
    requireOpen();
    return slots++;
  }

  /** Ends the building, and returns the first state. */
  int[] initialVector() {
    if (!frozen) {
      disturbances.forEach(disturbance -> disturbance.slot = newSlot());
      frozen = true;
    }
    int[] vector = new int[slots];
    for (Actor actor : fairActors) {
      vector[actor.slot] = actor.initialPosition();
    }
    if (startsSettled) {
      Settling.run(this, vector);
    }
    return vector;
  }

  void requireOpen() {
    if (frozen) {
      throw new ModelException("a model cannot be changed once it has been searched");
    }
  }

  private void require(String rule, Property.Kind kind, Predicate<State> holds) {
    requireOpen();
    Memo test = new Memo(this, "rule '" + rule + "'", state -> holds.test(state) ? 1 : 0);
    properties.add(new Property(rule, kind, test));
  }

  private <V extends Variable<?>> V declare(V variable) {
    variables.add(variable);
    return variable;
  }

  private String claim(String kind, String name) {
    if (!names.add(kind + " " + name)) {
      throw new ModelException("there is already an " + kind + " named '" + name + "'");
    }
    return name;
  }

  private Cost costOf(Allowance... limits) {
    return new Cost(Stream.concat(Stream.of(limits), Stream.of(budget)).toArray(Allowance[]::new));
  }

  private static Function<String, @Nullable String> singleStage(Runnable pass) {
    return only -> {
      pass.run();
      return null;
    };
  }
}

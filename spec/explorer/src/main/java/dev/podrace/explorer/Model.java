package dev.podrace.explorer;

import dev.podrace.explorer.internal.replay.Cost;
import dev.podrace.explorer.internal.replay.Failure;
import dev.podrace.explorer.internal.replay.Goal;
import dev.podrace.explorer.internal.replay.Memo;
import dev.podrace.explorer.internal.replay.Program;
import dev.podrace.explorer.internal.replay.Property;
import dev.podrace.explorer.internal.replay.Reply;
import dev.podrace.explorer.internal.replay.Slot;
import dev.podrace.explorer.internal.replay.Table;
import dev.podrace.explorer.internal.replay.Terms;
import dev.podrace.explorer.internal.replay.View;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntBiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A system to explore: shared objects, the actors that call them, what may go wrong and what must
 * hold. Build it on one thread. Once it has been searched, only the members of its {@linkplain
 * #family families} add to it.
 *
 * <p>States, arguments, replies and stages must be immutable and compare by value.
 */
public final class Model {
  /** The rule that is broken when an exception escapes a pass. */
  public static final String NO_CRASH = Program.NO_CRASH;

  /** The rule that is broken when an actor waits and no fair actor can change anything. */
  public static final String NO_DEADLOCK = Program.NO_DEADLOCK;

  private static final Terms TERMS =
      new Terms() {
        @Override
        public RuntimeException unfit(String message, @Nullable Throwable cause) {
          return new ModelException(message, cause);
        }

        @Override
        public boolean isUnfit(Throwable thrown) {
          return thrown instanceof ModelException;
        }

        @Override
        public Object crash(String actor, String error) {
          return new Call(actor, "throw", List.of(error));
        }
      };

  private final Program program;
  private final Set<String> names = new HashSet<>();
  private final Map<String, Predicate<Call>> cases = new LinkedHashMap<>();

  /** Creates an empty model in which a run may have {@code budget} disturbances and faults. */
  public Model(int budget) {
    this.program = new Program(TERMS, requireNotNegative(budget));
  }

  /**
   * Adds a shared object. Its transitions come from the real implementation: for each new pair of
   * state and call, it is restored, called and read out.
   */
  public <I, T extends I, S> Shared<I, S> share(
      String name, Class<I> type, S initial, Function<S, T> restore, Function<T, S> snapshot) {
    Slot<S> slot = new Slot<>(program, claim("object", name), initial);
    return new Shared<>(
        program,
        type,
        slot,
        state -> state.get(slot),
        (state, call) -> {
          T object = restore.apply(state.get(slot));
          Reply reply = call.apply(object);
          if (reply != null) {
            state.set(slot, snapshot.apply(object));
          }
          return reply;
        });
  }

  /**
   * Adds a shared object whose state is a map, with a slot for each key. For each call, {@code
   * over} builds the real implementation over a live map, in which it must keep all its state. The
   * call then depends on the keys that it gets, puts or removes, and on all of them if it goes
   * through the map or asks its size. So does a rule, which may use the map only while it runs.
   */
  public <I, K extends Comparable<? super K>, V> Shared<I, Map<K, V>> shareByKey(
      String name, Class<I> type, Map<K, V> initial, Function<Map<K, V>, ? extends I> over) {
    return shareByKey(name, type, initial, over, map -> map);
  }

  /** Adds an object with a slot for each key, of whose map rules get a {@code view}. */
  public <I, K extends Comparable<? super K>, V, S> Shared<I, S> shareByKey(
      String name,
      Class<I> type,
      Map<K, V> initial,
      Function<Map<K, V>, ? extends I> over,
      Function<Map<K, V>, S> view) {
    Table<K, V> table = new Table<>(program, claim("object", name), initial);
    return new Shared<>(
        program,
        type,
        table,
        state -> view.apply(state.readOnly(table)),
        (state, call) -> {
          I object = over.apply(state.writable(table));
          if (state.isUsed()) {
            throw new ModelException(
                "'"
                    + name
                    + "' uses its map while it is built: it must work on that map, not on a copy");
          }
          return call.apply(object);
        });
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
    return new Actor(program, program.addActor(claim("actor", name), first, stages));
  }

  /**
   * Adds actors that appear on demand. {@code declare} runs once for each key, when that member is
   * first asked for, and must depend on nothing but the key. It adds the actor as any other, and
   * may add its timers and objects and put them in restart groups. One that appears during a search
   * cannot be periodic or start woken.
   */
  public <K> Family<K> family(Function<K, Actor> declare) {
    return new Family<>(program, declare);
  }

  /**
   * Adds something that may happen at any moment, in one step, but need not. It draws on the budget
   * and on each of {@code limits}, unless it changes nothing.
   */
  public void disturbance(String name, Runnable action, Allowance... limits) {
    program.addDisturbance(claim("actor", name), costOf(limits), name, singleStage(action));
  }

  /**
   * Lets the matching calls of fair actors throw {@code error} without effect. Each failure draws
   * on the budget and on each of {@code limits}.
   */
  public Fault fault(
      String name, Predicate<Call> calls, RuntimeException error, Allowance... limits) {
    program.requireOpen();
    Failure failure =
        new Failure(claim("fault", name), call -> calls.test((Call) call), error, costOf(limits));
    program.faults.add(failure);
    return new Fault(program, failure);
  }

  /** Creates a limit that some disturbances and faults share, within the budget. */
  public Allowance allowance(int times) {
    program.requireOpen();
    Cost.Limit limit = new Cost.Limit(program.newSlot(), requireNotNegative(times));
    program.counters.add(limit.slot());
    return new Allowance(limit);
  }

  /** Creates a group of objects and actors that lose their memory together. */
  public RestartGroup restartGroup(String name) {
    return new RestartGroup(program, claim("object", name));
  }

  /** Creates a set of timers that share a clock. */
  public Timers timers(String name) {
    return new Timers(this, name);
  }

  /** Adds state that follows the {@code watched} calls, for rules to read. No restart resets it. */
  public <S> Monitor<S> monitor(
      String name, S initial, Predicate<Call> watched, Monitor.Update<S> update) {
    program.requireOpen();
    return new Monitor<>(
        program, new Slot<>(program, claim("object", name), initial), watched, update);
  }

  /** Safety: {@code holds} is true in every reachable state. */
  public void always(String rule, Predicate<State> holds) {
    require(rule, Property.Kind.ALWAYS, holds);
  }

  /** Safety: no watched call is {@code forbidden}, judged in the state just before it. */
  public void never(String rule, Predicate<Call> watched, BiPredicate<Event, State> forbidden) {
    Monitor<Boolean> broken =
        monitor(
            rule + " #" + program.monitors.size(),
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
    program.requireOpen();
    program.goals.add(new Goal(goal, memo("goal '" + goal + "'", reached)));
  }

  /** Some watched call must satisfy {@code reached}, judged in the state just before it. */
  public void mustSee(String goal, Predicate<Call> watched, BiPredicate<Event, State> reached) {
    Goal seen = new Goal(goal, null);
    program.requireOpen();
    program.goals.add(seen);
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
    program.requireOpen();
    program.startsSettled = true;
  }

  /** Returns the names of the rules that were added, each once. */
  public List<String> rules() {
    return program.properties.stream().map(Property::rule).distinct().toList();
  }

  /**
   * Gives every fair actor a {@linkplain Actor#rank rank}, those that appear later too, by its name
   * and its place in the order of the actors. Places grow as members appear, so use them only to
   * put actors of one kind in line.
   */
  public void rankBy(ToIntBiFunction<String, Integer> rankOf) {
    program.requireOpen();
    program.ranks = rankOf;
  }

  /** Says which calls give a rule something to judge. It costs the search nothing. */
  public void casesOf(String rule, Predicate<Call> calls) {
    cases.put(rule, calls);
  }

  /**
   * Says, of each rule whose {@linkplain #casesOf cases} are known, whether a search has met one.
   */
  public Map<String, Boolean> casesMet() {
    Set<Call> made = new HashSet<>();
    synchronized (program.interpreter) {
      program.everyActor().forEach(actor -> actor.forEachCall(call -> made.add((Call) call)));
    }
    Map<String, Boolean> met = new LinkedHashMap<>();
    cases.forEach((rule, calls) -> met.put(rule, made.stream().anyMatch(calls)));
    return met;
  }

  /** Returns how many disturbances and faults a run may have. */
  public int budget() {
    return program.budget;
  }

  /**
   * Returns what the steps of all searches so far have read, so that a test can show which are
   * independent.
   */
  public Set<Reading> readings() {
    Set<Reading> readings = new HashSet<>();
    synchronized (program.interpreter) {
      program
          .everyActor()
          .forEach(
              actor ->
                  actor.forEachReading(
                      (call, monitor, read) ->
                          readings.add(
                              new Reading(
                                  actor.name, (Call) call, monitor, read.name(), read.key()))));
    }
    return readings;
  }

  /** Is for the explorer's internal packages, and no part of the API. */
  public Program program() {
    return program;
  }

  /** Is for the explorer's internal packages, and no part of the API. */
  public static State stateOf(View view) {
    return new State() {
      @Override
      public <S> S get(Variable<S> variable) {
        return view.locked(variable.read);
      }
    };
  }

  private void require(String rule, Property.Kind kind, Predicate<State> holds) {
    program.requireOpen();
    program.properties.add(new Property(rule, kind, memo("rule '" + rule + "'", holds)));
  }

  private Memo memo(String owner, Predicate<State> test) {
    return new Memo(program, owner, state -> test.test(stateOf(state)) ? 1 : 0);
  }

  private static int requireNotNegative(int times) {
    if (times < 0) {
      throw new ModelException("a budget cannot be negative, but is " + times);
    }
    return times;
  }

  private String claim(String kind, String name) {
    if (!names.add(kind + " " + name)) {
      throw new ModelException("there is already an " + kind + " named '" + name + "'");
    }
    return name;
  }

  private Cost costOf(Allowance... limits) {
    return new Cost(
        Stream.concat(
                Stream.of(limits).map(allowance -> allowance.limit),
                Stream.of(new Cost.Limit(Program.SPENT, program.budget)))
            .toList());
  }

  private static Function<String, @Nullable String> singleStage(Runnable pass) {
    return only -> {
      pass.run();
      return null;
    };
  }
}

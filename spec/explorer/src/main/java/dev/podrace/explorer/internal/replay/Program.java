package dev.podrace.explorer.internal.replay;

import dev.podrace.explorer.internal.state.StateVector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A model as the engine sees it: slots, the actors that change them, and the rules. Once it is
 * frozen, only the members of families and the keys of tables add to it, under the interpreter's
 * lock.
 */
public final class Program {
  public static final String NO_CRASH = "no-crash";
  public static final String NO_DEADLOCK = "no-deadlock";

  /** The slot that is 1 once an exception has escaped a pass. */
  public static final int CRASHED = 0;

  /** The slot that counts the disturbances and faults so far. */
  public static final int SPENT = 1;

  /**
   * A slot that is 0 in every state. What goes through all keys or all actors reads it, and a
   * thread keeps the {@link #census} there, so that it recalls no answer from before the last of
   * them appeared.
   */
  public static final int CENSUS = 2;

  public final Interpreter interpreter;
  public final int budget;
  public final List<Agent> disturbances = new ArrayList<>();
  public final List<Failure> faults = new ArrayList<>();
  public final List<Watcher> monitors = new ArrayList<>();
  public final List<Property> properties = new ArrayList<>();
  public final List<Goal> goals = new ArrayList<>();

  /** The slots that count disturbances and faults. */
  public final List<Integer> counters = new ArrayList<>(List.of(SPENT));

  public boolean startsSettled;

  /**
   * Gives each fair actor its rank, by its name and its place in the order, if the actors do not
   * have their own.
   */
  public @Nullable ToIntBiFunction<String, Integer> ranks;

  final List<Slot<?>> variables = new ArrayList<>();

  private final List<Agent> declared = new ArrayList<>();
  private int slots = CENSUS + 1;
  private volatile int census;
  private volatile List<Agent> fairActors = List.of();
  private boolean frozen;
  private int places;

  /** The place of the family whose member is being declared, or -1. */
  private int family = -1;

  public Program(Terms terms, int budget) {
    this.interpreter = new Interpreter(this, terms);
    this.budget = budget;
  }

  public RuntimeException unfit(String message) {
    return interpreter.terms.unfit(message, null);
  }

  /** Refuses what a member of a family cannot add, once the model has been searched. */
  public void requireOpen() {
    if (frozen) {
      throw unfit(
          family < 0
              ? "a model cannot be changed once it has been searched"
              : "a member that appears in a search can only add actors that start idle, timers and"
                  + " objects");
    }
  }

  public void requireOpenToMembers() {
    if (family < 0) {
      requireOpen();
    }
  }

  /** Refuses to change the owner of a slot that a search may have used. */
  public void requireNew(int slot) {
    if (family < 0 || slot < census) {
      requireOpen();
    }
  }

  /** Adds a slot, which is 0 in every state that has been met. */
  public int newSlot() {
    requireOpenToMembers();
    return slots++;
  }

  /** Reserves the next place in the order of the actors. */
  public int newPlace() {
    requireOpen();
    return places++;
  }

  public <V> Agent addActor(String name, V first, Function<V, @Nullable V> stages) {
    Agent actor =
        new Agent(this, name, declared.size(), family < 0 ? newPlace() : family, first, stages);
    declared.add(actor);
    return actor;
  }

  public <V> void addDisturbance(String name, Cost cost, V first, Function<V, @Nullable V> stages) {
    Agent disturbance = new Agent(this, name, disturbances.size(), newPlace(), first, stages);
    disturbance.atomic = true;
    disturbance.periodic = true;
    disturbance.suffersFaults = false;
    disturbance.cost = cost;
    disturbances.add(disturbance);
  }

  /**
   * Runs the declarations of a family's member, and shows them to other threads only when they are
   * whole. Needs the interpreter's lock.
   */
  public <T> T addMember(int place, Supplier<T> declarations) {
    int outer = family;
    family = place;
    try {
      return interpreter.outsidePass(declarations);
    } catch (RuntimeException e) {
      throw interpreter.blame("the declaration of a member", e);
    } finally {
      family = outer;
      publish();
    }
  }

  /** Adds the slot of a table's key. {@code list} makes it known to the table. */
  <S extends @Nullable Object> Slot<S> addKey(
      Table<?, ?> table, Object key, S initial, Consumer<Slot<S>> list) {
    Slot<S> slot = new Slot<>(this, slots++, table.name(), key, initial);
    list.accept(slot);
    publish();
    return slot;
  }

  /**
   * Returns a number above every slot of every state that has been met. It grows as slots appear.
   */
  public int census() {
    return census;
  }

  /**
   * Returns the fair actors so far. Their order does not depend on which of them appeared first.
   */
  public List<Agent> fairActors() {
    return fairActors;
  }

  /** Returns the rank of each of the fair actors so far. */
  public int[] ranksOf(List<Agent> actors) {
    ToIntBiFunction<String, Integer> given = ranks;
    synchronized (interpreter) {
      return IntStream.range(0, actors.size())
          .map(i -> given == null ? actors.get(i).rank : given.applyAsInt(actors.get(i).name, i))
          .toArray();
    }
  }

  /** Says whether any of the fair actors so far has a rank. */
  public boolean isRanked() {
    return ranks != null || fairActors.stream().anyMatch(actor -> actor.rank != 0);
  }

  public Stream<Agent> everyActor() {
    return Stream.concat(fairActors.stream(), disturbances.stream());
  }

  /** Ends the building, and returns the first state. */
  public StateVector initialVector() {
    synchronized (interpreter) {
      frozen = true;
      publish();
    }
    StateVector vector = new StateVector();
    fairActors.forEach(actor -> vector.set(actor.slot, actor.initialPosition()));
    if (startsSettled) {
      Settling.run(this, vector);
    }
    return vector;
  }

  /** Catches what inspecting a class cannot: a read-only view whose backing store was changed. */
  public void requireUnchanged() {
    variables.forEach(Slot::requireUnchanged);
  }

  private void publish() {
    if (frozen && family < 0) {
      if (fairActors.size() < declared.size()) {
        fairActors = declared.stream().sorted(Agent.ORDER).toList();
      }
      census = slots;
    }
  }
}

package dev.podrace.explorer.internal.replay;

import dev.podrace.explorer.internal.state.StateVector;
import java.util.Comparator;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A fair actor or a disturbance, as the engine sees it. */
public final class Agent {
  public static final int UNRANKED = Integer.MIN_VALUE;

  static final Comparator<Agent> ORDER =
      Comparator.<Agent>comparingInt(actor -> actor.place).thenComparing(actor -> actor.name);

  public final String name;

  /**
   * Its number among the fair actors, or among the disturbances. It depends on which thread met a
   * member first, so it must decide no order.
   */
  public final int id;

  /** The slot of its {@link Position}. */
  public final int slot;

  public int rank;
  public boolean atomic;
  public boolean periodic;
  public boolean startsWoken;
  public boolean sitsOutSettling;
  public boolean optional;

  /** What a disturbance draws on. A fair actor has none. */
  public @Nullable Cost cost;

  final Passes passes;
  public boolean suffersFaults = true;

  /** Whether it counts as idle while it waits. */
  boolean dormant;

  private final int place;

  <V> Agent(
      Program program, String name, int id, int place, V first, Function<V, @Nullable V> stages) {
    this.name = name;
    this.id = id;
    this.place = place;
    this.slot = program.newSlot();
    this.passes = new Passes(program, this, first, stages);
  }

  /**
   * Makes it fire whenever its one call need not wait. Until then it has no step at all, so it does
   * not matter when it appeared.
   */
  public void becomeTimer() {
    atomic = true;
    periodic = true;
    dormant = true;
    suffersFaults = false;
  }

  public boolean isInsideAtomicRun(StateVector vector) {
    return atomic && !Position.isBetweenRuns(vector.get(slot));
  }

  /**
   * Hands over what each call that it has been seen to make has read. Needs the interpreter's lock.
   */
  public void forEachReading(Node.Readings readings) {
    passes.nodes().forEach(node -> node.forEachReading(readings));
  }

  /** Hands over each call that it has been seen to make. Needs the interpreter's lock. */
  public void forEachCall(Consumer<Object> calls) {
    passes.nodes().forEach(node -> calls.accept(node.action.call()));
  }

  int initialPosition() {
    return startsWoken && !periodic ? Position.WOKEN : Position.IDLE;
  }

  @Override
  public String toString() {
    return name;
  }
}

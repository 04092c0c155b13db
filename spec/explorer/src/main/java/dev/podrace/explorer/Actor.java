package dev.podrace.explorer;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs a pass, one run at a time. Wake-ups that come before a run starts count as one. */
public final class Actor {
  /** A disturbance gets its slot last, so that the slots that vary keep apart modulo 64. */
  int slot;

  final Passes passes;

  /** Its place among the fair actors, or -1 for a disturbance. */
  final int index;

  int rank;
  boolean atomic;
  boolean periodic;
  boolean sitsOutSettling;
  @Nullable Cost cost;

  private final Model model;
  private final String name;
  private boolean startsWoken;

  <V> Actor(Model model, String name, int index, V first, Function<V, @Nullable V> stages) {
    this.model = model;
    this.name = name;
    this.index = index;
    this.slot = index < 0 ? -1 : model.newSlot();
    this.passes = new Passes(model, name, index >= 0, first, stages);
  }

  /** Returns the name that it was declared with. */
  public String name() {
    return name;
  }

  /** Makes the pass run again and again, with no need for a wake-up. */
  public Actor periodic() {
    model.requireOpen();
    periodic = true;
    return this;
  }

  /** Makes the pass run once at the start, and after each restart of its group. */
  public Actor startsWoken() {
    model.requireOpen();
    startsWoken = true;
    return this;
  }

  /**
   * Makes each run one step. That hides interleavings, so it is a bound on the search. The run may
   * wait only before it has changed anything.
   */
  public Actor atomic() {
    model.requireOpen();
    atomic = true;
    return this;
  }

  /**
   * Lets the actor write only while none of a lower rank can. Disturbances and faults have rank 0,
   * as an actor has unless it is given another. That hides interleavings, so it is a bound on the
   * search; each run that is found is one of the model without ranks too.
   */
  public Actor rank(int place) {
    model.requireOpen();
    rank = place;
    model.ranked |= place != 0;
    return this;
  }

  /** Keeps the actor still until the model {@linkplain Model#startSettled has settled}. */
  public Actor sitsOutSettling() {
    model.requireOpen();
    sitsOutSettling = true;
    return this;
  }

  /**
   * Asks for another run. In a pass this is a step of its own; inside an operation of a shared
   * object it is part of that step.
   */
  public void wake() {
    if (!periodic) {
      model.interpreter.wake(this);
    }
  }

  int initialPosition() {
    return startsWoken && !periodic ? Position.WOKEN : Position.IDLE;
  }

  @Override
  public String toString() {
    return name;
  }
}

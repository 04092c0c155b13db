package dev.podrace.explorer;

import dev.podrace.explorer.internal.replay.Action;
import dev.podrace.explorer.internal.replay.Agent;
import dev.podrace.explorer.internal.replay.Program;
import java.util.List;

/** Runs a pass, one run at a time. Wake-ups that come before a run starts count as one. */
public final class Actor {
  /** The {@linkplain #rank rank} of an actor that waits for no other, and for which none waits. */
  public static final int UNRANKED = Agent.UNRANKED;

  final Agent agent;

  private final Program program;
  private final Action.Wake wake;

  Actor(Program program, Agent agent) {
    this.program = program;
    this.agent = agent;
    this.wake = new Action.Wake(new Call(agent.name, "wake", List.of()), agent);
  }

  /** Returns the name that it was declared with. */
  public String name() {
    return agent.name;
  }

  /** Makes the pass run again and again, with no need for a wake-up. */
  public Actor periodic() {
    program.requireOpen();
    agent.periodic = true;
    return this;
  }

  /** Makes the pass run once at the start, and after each restart of its group. */
  public Actor startsWoken() {
    program.requireOpen();
    agent.startsWoken = true;
    return this;
  }

  /**
   * Makes each run one step. That hides interleavings, so it is a bound on the search. The run may
   * wait only before it has changed anything.
   */
  public Actor atomic() {
    program.requireNew(agent.slot);
    agent.atomic = true;
    return this;
  }

  /**
   * Lets the actor write only while none of a lower rank can. Disturbances and faults have rank 0,
   * as an actor has unless it is given another. That hides interleavings, so it is a bound on the
   * search; each run that is found is one of the model without ranks too.
   */
  public Actor rank(int place) {
    program.requireNew(agent.slot);
    agent.rank = place;
    return this;
  }

  /**
   * Lets the actor run or not, as a disturbance does, but at no cost. Liveness must then hold
   * without it, which shows that progress does not rest on a fallback. A loop through its steps is
   * not seen.
   */
  public Actor optional() {
    program.requireNew(agent.slot);
    agent.optional = true;
    return this;
  }

  /** Spares its calls all faults, as suits one that stands for the system's surroundings. */
  public Actor immune() {
    program.requireNew(agent.slot);
    agent.suffersFaults = false;
    return this;
  }

  /** Keeps the actor still until the model {@linkplain Model#startSettled has settled}. */
  public Actor sitsOutSettling() {
    program.requireNew(agent.slot);
    agent.sitsOutSettling = true;
    return this;
  }

  /**
   * Asks for another run. In a pass this is a step of its own; inside an operation of a shared
   * object it is part of that step.
   */
  public void wake() {
    if (!agent.periodic) {
      program.interpreter.wake(wake);
    }
  }

  @Override
  public String toString() {
    return agent.name;
  }
}

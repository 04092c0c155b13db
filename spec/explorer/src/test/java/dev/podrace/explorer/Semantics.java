package dev.podrace.explorer;

import dev.podrace.explorer.Blueprint.Failure;
import dev.podrace.explorer.Blueprint.Instruction;
import dev.podrace.explorer.Blueprint.Op;
import dev.podrace.explorer.Blueprint.Program;
import java.util.ArrayList;
import java.util.List;

/**
 * What a {@link Blueprint}'s steps mean, written without any of the explorer's code. A state is a
 * {@code long} of small fields.
 */
final class Semantics {
  /**
   * One step, or one atomic run.
   *
   * @param actor the index of a fair actor (timers come last), or -1 for a disturbance
   * @param calls for each call, its actor's name and that of any fault that struck it
   */
  record Transition(int actor, long target, List<String> calls, boolean writes, boolean disturbed) {
    Transition then(long state, String call, boolean wrote, boolean struck) {
      List<String> all = new ArrayList<>(calls);
      all.add(call);
      return new Transition(actor, state, all, writes || wrote, disturbed || struck);
    }
  }

  private record Field(int shift, int bits) {
    int of(long state) {
      return (int) (state >>> shift) & ((1 << bits) - 1);
    }

    boolean isSet(long state) {
      return of(state) != 0;
    }

    long with(long state, int value) {
      return state ^ ((long) (of(state) ^ value) << shift);
    }
  }

  private static final Field MONITOR = new Field(8, 2);
  private static final Field SHORT_ARMED = new Field(10, 1);
  private static final Field LONG_ARMED = new Field(11, 1);
  private static final Field LONG_WAITS = new Field(12, 1);
  private static final Field SHARED = new Field(0, 13);
  private static final Field SPENT = new Field(13, 2);
  private static final Field RATION_SPENT = new Field(15, 1);
  private static final Field CRASHED = new Field(18, 1);

  /** A program counter is 0 between runs, and otherwise the instruction's index plus 1. */
  private static final int THROWING = 7;

  private static final int DISTURBANCE = -1;

  private final Blueprint blueprint;

  Semantics(Blueprint blueprint) {
    this.blueprint = blueprint;
  }

  static String label(String actor, String fault) {
    return fault == null ? actor : actor + "!" + fault;
  }

  static View view(long state) {
    return new View(
        cell(0).of(state),
        cell(1).of(state),
        cell(2).of(state),
        MONITOR.of(state),
        SHORT_ARMED.isSet(state),
        LONG_ARMED.isSet(state));
  }

  static boolean hasCrashed(long state) {
    return CRASHED.isSet(state);
  }

  int fairActors() {
    return blueprint.actors().size() + blueprint.timerTargets().size();
  }

  long initial() {
    long state = 0;
    for (int actor = 0; actor < blueprint.actors().size(); actor++) {
      state = reset(actor, state);
    }
    return state;
  }

  /** Says whether the actor has work, whether or not it must wait. */
  boolean isBusy(int actor, long state) {
    return actor >= blueprint.actors().size()
        || blueprint.actors().get(actor).periodic()
        || counter(actor).isSet(state)
        || woken(actor).isSet(state);
  }

  List<Transition> from(long state) {
    List<Transition> out = new ArrayList<>();
    for (int actor = 0; actor < blueprint.actors().size(); actor++) {
      if (isBusy(actor, state)) {
        step(
            blueprint.actors().get(actor),
            new Transition(actor, state, List.of(), false, false),
            out);
      }
    }
    for (int timer = 0; timer < blueprint.timerTargets().size(); timer++) {
      out.add(fire(timer, state));
    }
    if (SPENT.of(state) < blueprint.budget()) {
      for (Program disturbance : blueprint.disturbances()) {
        step(disturbance, new Transition(DISTURBANCE, spend(state), List.of(), false, true), out);
      }
    }
    out.removeIf(transition -> transition.actor() == DISTURBANCE && !transition.writes());
    return out;
  }

  private void step(Program program, Transition sofar, List<Transition> out) {
    long state = sofar.target();
    int actor = sofar.actor();
    int counter = counter(actor).of(state);
    if (counter == 0 && !program.periodic()) {
      long started = counter(actor).with(woken(actor).with(state, 0), 1);
      proceed(program, sofar.then(started, program.name(), false, false), out);
      return;
    }
    if (counter == THROWING) {
      long crashed = CRASHED.with(counter(actor).with(state, 0), 1);
      proceed(program, sofar.then(crashed, program.name(), true, false), out);
      return;
    }
    Instruction instruction = program.code().get(Math.max(0, counter - 1));
    Failure lasting = null;
    for (int i = 0; i < blueprint.faults().size(); i++) {
      Failure fault = blueprint.faults().get(i);
      if (actor == DISTURBANCE
          || !instruction.op().callsCell()
          || fault.cell() != instruction.cell()) {
        continue;
      }
      if (struck(i).isSet(state)) {
        lasting = fault;
      } else if (SPENT.of(state) < blueprint.budget()
          && !(fault.rationed() && RATION_SPENT.isSet(state))) {
        long charged = struck(i).with(spend(state), fault.permanent() ? 1 : 0);
        charged = fault.rationed() ? RATION_SPENT.with(charged, 1) : charged;
        call(program, instruction, fault, sofar, charged, out);
      }
    }
    call(program, instruction, lasting, sofar, state, out);
  }

  private void call(
      Program program,
      Instruction instruction,
      Failure fault,
      Transition sofar,
      long before,
      List<Transition> out) {
    Op op = instruction.op();
    int partner = blueprint.layout().partnerOf(instruction.cell());
    int added = op == Op.SUM && partner != instruction.cell() ? cell(partner).of(before) : 0;
    boolean matches = cell(instruction.cell()).of(before) + added == instruction.value();
    boolean happens = fault == null || fault.takesEffect();
    if (happens && op == Op.AWAIT && !matches) {
      return;
    }
    boolean branches = (op == Op.TEST || op == Op.SUM || op == Op.ADVANCE) && !matches;
    int next =
        fault != null
            ? instruction.onError()
            : branches ? instruction.otherwise() : instruction.next();
    long state =
        counter(sofar.actor()).with(before, next == Blueprint.UNCAUGHT ? THROWING : next + 1);
    if (op == blueprint.watched() && instruction.cell() == 0) {
      state = MONITOR.with(state, fault != null ? 2 : cell(1).of(before));
    }
    state = happens ? effect(instruction, matches, state) : state;
    boolean strikes = before != sofar.target();
    boolean writes =
        strikes
            || SHARED.of(state) != SHARED.of(before)
            || op == Op.RESTART
            || (op == Op.SIGNAL && happens)
            || (op == Op.WAKE && instruction.actor() != sofar.actor());
    String label = label(program.name(), strikes ? fault.name() : null);
    proceed(program, sofar.then(state, label, writes, strikes), out);
  }

  private void proceed(Program program, Transition sofar, List<Transition> out) {
    if (program.atomic() && counter(sofar.actor()).isSet(sofar.target())) {
      step(program, sofar, out);
    } else {
      out.add(sofar);
    }
  }

  private long effect(Instruction instruction, boolean matches, long state) {
    Field cell = cell(instruction.cell());
    int value = instruction.value();
    return switch (instruction.op()) {
      case TEST, SUM, AWAIT -> state;
      case COPY ->
          cell.with(state, cell(blueprint.layout().partnerOf(instruction.cell())).of(state));
      case SET -> cell.with(state, value);
      case ADVANCE -> matches ? cell.with(state, (value + 1) % Blueprint.VALUES) : state;
      case SIGNAL -> wake(instruction.actor(), cell.with(state, value));
      case WAKE -> wake(instruction.actor(), state);
      case RESTART -> restart(state);
      case ARM -> arm(value % 2, state);
      case CANCEL -> cancel(value % 2, state);
    };
  }

  private long restart(long before) {
    long state = cancel(0, cancel(1, cell(Blueprint.VOLATILE_CELL).with(before, 0)));
    for (int actor = 0; actor < blueprint.actors().size(); actor++) {
      state = blueprint.actors().get(actor).restarts() ? reset(actor, state) : state;
    }
    return state;
  }

  private long reset(int actor, long state) {
    long idle = woken(actor).with(counter(actor).with(state, 0), 0);
    return blueprint.actors().get(actor).startsWoken() ? wake(actor, idle) : idle;
  }

  private long wake(int actor, long state) {
    return blueprint.actors().get(actor).periodic() ? state : woken(actor).with(state, 1);
  }

  private Transition fire(int timer, long state) {
    boolean due = armed(timer).isSet(state) && !(timer == 1 && LONG_WAITS.isSet(state));
    long after = due ? wake(blueprint.timerTargets().get(timer), cancel(timer, state)) : state;
    List<String> calls = List.of("timer " + BlueprintModel.TIMERS.get(timer));
    return new Transition(blueprint.actors().size() + timer, after, calls, due, false);
  }

  private long arm(int timer, long state) {
    boolean follows = timer == 1 && !blueprint.layout().twoClocks();
    return LONG_WAITS.with(armed(timer).with(state, 1), follows ? SHORT_ARMED.of(state) : 0);
  }

  private static long cancel(int timer, long state) {
    return LONG_WAITS.with(armed(timer).with(state, 0), 0);
  }

  private static long spend(long state) {
    return SPENT.with(state, SPENT.of(state) + 1);
  }

  private static Field cell(int index) {
    return new Field(2 * index, 2);
  }

  private static Field armed(int timer) {
    return timer == 0 ? SHORT_ARMED : LONG_ARMED;
  }

  private static Field struck(int fault) {
    return new Field(16 + fault, 1);
  }

  private static Field counter(int actor) {
    return new Field(24 + 4 * actor, 3);
  }

  private static Field woken(int actor) {
    return new Field(27 + 4 * actor, 1);
  }
}

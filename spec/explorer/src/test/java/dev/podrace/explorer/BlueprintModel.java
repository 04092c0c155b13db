package dev.podrace.explorer;

import dev.podrace.explorer.Blueprint.Failure;
import dev.podrace.explorer.Blueprint.Instruction;
import dev.podrace.explorer.Blueprint.Op;
import dev.podrace.explorer.Blueprint.Program;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** A {@link Blueprint} as a {@link Model}, through the public API alone. */
final class BlueprintModel {
  static final List<String> TIMERS = List.of("short", "long");

  private static final List<Map<String, Duration>> DEADLINES =
      List.of(
          Map.of("short", Duration.ofSeconds(1)),
          Map.of("long", Duration.ofSeconds(2)),
          Map.of("short", Duration.ofSeconds(1), "long", Duration.ofSeconds(2)));

  interface Cell {
    int get();

    void set(int value);

    boolean advance(int from);

    void await(int value);

    void signal(int value, int actor);
  }

  final Model model;
  final List<Shared<Cell, Integer>> cells = new ArrayList<>();

  private final List<Actor> actors = new ArrayList<>();
  private final RestartGroup group;
  private final Timers timers;
  private final Monitor<Integer> monitor;

  BlueprintModel(Blueprint blueprint, List<Claim> claims) {
    model = new Model(blueprint.budget());
    for (int i = 0; i < Blueprint.CELLS; i++) {
      cells.add(model.share("c" + i, Cell.class, 0, PlainCell::new, PlainCell::get));
    }
    group = model.restartGroup("process");
    group.add(cells.get(Blueprint.VOLATILE_CELL));
    for (Program program : blueprint.actors()) {
      // Idle actors spread the others over the words of a set, and make their slots equal modulo
      // 64.
      for (int i = 0; i < blueprint.bystanders(); i++) {
        group.add(model.actor("bystander " + i + " of " + program.name(), () -> {}));
      }
      addActor(program);
    }
    for (Program disturbance : blueprint.disturbances()) {
      model.disturbance(disturbance.name(), () -> runWhole(disturbance));
    }
    timers = blueprint.timerTargets().isEmpty() ? null : group.add(model.timers("clock"));
    for (int i = 0; i < blueprint.timerTargets().size(); i++) {
      timers.declare(TIMERS.get(i), actors.get(blueprint.timerTargets().get(i)));
    }
    Allowance ration = model.allowance(1);
    blueprint.faults().forEach(failure -> addFault(failure, ration));
    monitor = blueprint.watched() == null ? null : addMonitor(blueprint.watched());
    claims.forEach(this::addRule);
  }

  View view(State state) {
    return new View(
        state.get(cells.get(0)),
        state.get(cells.get(1)),
        state.get(cells.get(2)),
        monitor == null ? 0 : state.get(monitor),
        timers != null && timers.isArmed(state, "short"),
        timers != null && timers.isArmed(state, "long"));
  }

  private void addActor(Program program) {
    Actor actor = model.actor(program.name(), 0, first -> runStage(program, first));
    actors.add(actor);
    if (program.periodic()) {
      actor.periodic();
    }
    if (program.startsWoken()) {
      actor.startsWoken();
    }
    if (program.atomic()) {
      actor.atomic();
    }
    if (program.restarts()) {
      group.add(actor);
    }
  }

  private void addFault(Failure failure, Allowance ration) {
    Fault fault =
        model.fault(
            failure.name(),
            cells.get(failure.cell()).calls(),
            new IllegalStateException("unavailable"),
            failure.rationed() ? new Allowance[] {ration} : new Allowance[0]);
    if (failure.takesEffect()) {
      fault.takesEffect();
    }
    if (failure.permanent()) {
      fault.permanent();
    }
  }

  private Monitor<Integer> addMonitor(Op watched) {
    return model.monitor(
        "monitor",
        0,
        cells.get(0).calls(watched == Op.TEST ? "get" : "set"),
        (current, event, before) -> event.failed() ? 2 : before.get(cells.get(1)));
  }

  private void addRule(Claim claim) {
    Predicate<State> holds = state -> claim.holds().test(view(state));
    switch (claim.kind()) {
      case ALWAYS -> model.always(claim.name(), holds);
      case EVENTUALLY_ALWAYS -> model.eventuallyAlways(claim.name(), holds);
      case ALWAYS_EVENTUALLY -> model.alwaysEventually(claim.name(), holds);
    }
  }

  private void runWhole(Program program) {
    Integer stage = 0;
    while (stage != null) {
      stage = runStage(program, stage);
    }
  }

  /** A jump back always ends the stage, since the replies in a loop would pile up for ever. */
  private Integer runStage(Program program, int first) {
    int at = first;
    while (true) {
      Instruction instruction = program.code().get(at);
      int next;
      try {
        next = call(instruction) ? instruction.next() : instruction.otherwise();
      } catch (IllegalStateException e) {
        if (instruction.onError() == Blueprint.UNCAUGHT) {
          throw e;
        }
        next = instruction.onError();
      }
      if (next == Blueprint.END) {
        return null;
      }
      if (next <= at || program.code().get(next).beginsStage()) {
        return next;
      }
      at = next;
    }
  }

  private boolean call(Instruction instruction) {
    Cell cell = cells.get(instruction.cell()).proxy();
    int value = instruction.value();
    switch (instruction.op()) {
      case TEST -> {
        return cell.get() == value;
      }
      case ADVANCE -> {
        return cell.advance(value);
      }
      case SET -> cell.set(value);
      case AWAIT -> cell.await(value);
      case SIGNAL -> cell.signal(value, instruction.actor());
      case WAKE -> actors.get(instruction.actor()).wake();
      case RESTART -> group.restart();
      case ARM -> timers.armTogether(DEADLINES.get(value));
      case CANCEL -> timers.cancel(TIMERS.get(value % 2));
    }
    return true;
  }

  private final class PlainCell implements Cell {
    private int held;

    PlainCell(int held) {
      this.held = held;
    }

    @Override
    public int get() {
      return held;
    }

    @Override
    public void set(int value) {
      held = value;
    }

    @Override
    public boolean advance(int from) {
      if (held != from) {
        return false;
      }
      held = (from + 1) % Blueprint.VALUES;
      return true;
    }

    @Override
    public void await(int value) {
      if (held != value) {
        throw new WouldBlock();
      }
    }

    @Override
    public void signal(int value, int actor) {
      held = value;
      actors.get(actor).wake();
    }
  }
}

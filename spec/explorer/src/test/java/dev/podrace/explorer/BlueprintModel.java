package dev.podrace.explorer;

import dev.podrace.explorer.Blueprint.Failure;
import dev.podrace.explorer.Blueprint.Instruction;
import dev.podrace.explorer.Blueprint.Op;
import dev.podrace.explorer.Blueprint.Program;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** A {@link Blueprint} as a {@link Model}, through the public API alone. */
final class BlueprintModel {
  static final List<String> TIMERS = List.of("short", "long");

  interface Cells {
    int get(int cell);

    void set(int cell, int value);

    boolean advance(int cell, int from);

    void await(int cell, int value);

    int sum(int cell);

    void copy(int cell);

    void signal(int cell, int value, int actor);
  }

  final Model model;

  private final Blueprint.Layout layout;

  /** The object of each cell. */
  private final List<Shared<Cells, Map<Integer, Integer>>> objects = new ArrayList<>();

  private final Family<Integer> actors;
  private final Family<Integer> timed;
  private final RestartGroup group;
  private final Timers timers;
  private final Monitor<Integer> monitor;

  BlueprintModel(Blueprint blueprint, List<Claim> claims) {
    model = new Model(blueprint.budget());
    layout = blueprint.layout();
    for (int cell = 0; cell < Blueprint.CELLS; cell++) {
      int partner = layout.partnerOf(cell);
      objects.add(partner < cell ? objects.get(partner) : addObject(cell));
    }
    group = model.restartGroup("process");
    group.add(objects.get(Blueprint.VOLATILE_CELL));
    timers = group.add(model.timers("clock"));
    actors = model.family(index -> addActor(blueprint.actors().get(index)));
    timed = model.family(timer -> addTimer(timer, actors.get(blueprint.timerTargets().get(timer))));
    for (int i = 0; i < blueprint.actors().size(); i++) {
      Program program = blueprint.actors().get(i);
      // Idle actors spread the others over the words of a set, and make their slots equal modulo
      // 64.
      for (int n = 0; n < blueprint.bystanders(); n++) {
        group.add(model.actor("bystander " + n + " of " + program.name(), () -> {}));
      }
      if (!layout.onDemand() || program.periodic() || program.startsWoken()) {
        actors.get(i);
      }
    }
    for (int i = 0; !layout.onDemand() && i < blueprint.timerTargets().size(); i++) {
      timed.get(i);
    }
    for (Program disturbance : blueprint.disturbances()) {
      model.disturbance(disturbance.name(), () -> runWhole(disturbance));
    }
    Allowance ration = model.allowance(1);
    blueprint.faults().forEach(failure -> addFault(failure, ration));
    monitor = blueprint.watched() == null ? null : addMonitor(blueprint.watched());
    claims.forEach(this::addRule);
  }

  View view(State state) {
    return new View(
        valueOf(0, state),
        valueOf(1, state),
        valueOf(2, state),
        monitor == null ? 0 : state.get(monitor),
        Fixture.isArmed(timers, "short", state),
        Fixture.isArmed(timers, "long", state));
  }

  Predicate<Call> calls(int cell, String... methods) {
    return objects.get(cell).calls(methods).and(call -> call.arguments().get(0).equals(cell));
  }

  /** Cell 2 is read from a list of all keys, and the others by their own. */
  private int valueOf(int cell, State state) {
    Map<Integer, Integer> held = state.get(objects.get(cell));
    return (cell == 2 ? Map.copyOf(held) : held).getOrDefault(cell, layout.absent());
  }

  private Shared<Cells, Map<Integer, Integer>> addObject(int cell) {
    Map<Integer, Integer> initial = new HashMap<>();
    new MapCells(initial).set(cell, 0);
    new MapCells(initial).set(layout.partnerOf(cell), 0);
    return layout.byKey()
        ? model.shareByKey("c" + cell, Cells.class, initial, MapCells::new)
        : model.share(
            "c" + cell,
            Cells.class,
            Map.copyOf(initial),
            held -> new MapCells(new HashMap<>(held)),
            cells -> Map.copyOf(cells.held));
  }

  private Actor addActor(Program program) {
    Actor actor = model.actor(program.name(), 0, first -> runStage(program, first));
    if (program.periodic()) {
      actor.periodic();
    }
    if (program.startsWoken()) {
      actor.startsWoken();
    }
    if (program.atomic()) {
      actor.atomic();
    }
    return program.restarts() ? group.add(actor) : actor;
  }

  private Actor addTimer(int timer, Actor wakes) {
    timers.declare(TIMERS.get(timer), wakes, layout.twoClocks() ? "clock " + timer : "");
    return wakes;
  }

  private String timer(int value) {
    timed.get(value % 2);
    return TIMERS.get(value % 2);
  }

  private void addFault(Failure failure, Allowance ration) {
    Fault fault =
        model.fault(
            failure.name(),
            calls(failure.cell()),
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
        calls(0, watched == Op.TEST ? "get" : "set"),
        (current, event, before) -> event.failed() ? 2 : valueOf(1, before));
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
    int cell = instruction.cell();
    Cells cells = objects.get(cell).proxy();
    int value = instruction.value();
    switch (instruction.op()) {
      case TEST -> {
        return cells.get(cell) == value;
      }
      case ADVANCE -> {
        return cells.advance(cell, value);
      }
      case SUM -> {
        return cells.sum(cell) == value;
      }
      case SET -> cells.set(cell, value);
      case AWAIT -> cells.await(cell, value);
      case COPY -> cells.copy(cell);
      case SIGNAL -> cells.signal(cell, value, instruction.actor());
      case WAKE -> actors.get(instruction.actor()).wake();
      case RESTART -> group.restart();
      case ARM -> timers.arm(timer(value), Duration.ofSeconds(1 + value % 2));
      case CANCEL -> timers.cancel(timer(value));
    }
    return true;
  }

  private final class MapCells implements Cells {
    private final Map<Integer, Integer> held;

    MapCells(Map<Integer, Integer> held) {
      this.held = held;
    }

    @Override
    public int get(int cell) {
      return held.getOrDefault(cell, layout.absent());
    }

    @Override
    public void set(int cell, int value) {
      held.compute(cell, (key, old) -> value == layout.absent() ? null : value);
    }

    @Override
    public boolean advance(int cell, int from) {
      if (get(cell) != from) {
        return false;
      }
      set(cell, (from + 1) % Blueprint.VALUES);
      return true;
    }

    @Override
    public void await(int cell, int value) {
      if (get(cell) != value) {
        throw new WouldBlock();
      }
    }

    @Override
    public int sum(int cell) {
      int missing = (layout.partnerOf(cell) == cell ? 1 : 2) - held.size();
      return missing * layout.absent() + held.values().stream().mapToInt(value -> value).sum();
    }

    @Override
    public void copy(int cell) {
      set(cell, get(layout.partnerOf(cell)));
    }

    @Override
    public void signal(int cell, int value, int actor) {
      set(cell, value);
      actors.get(actor).wake();
    }
  }
}

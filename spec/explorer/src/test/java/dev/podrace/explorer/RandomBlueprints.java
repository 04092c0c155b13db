package dev.podrace.explorer;

import dev.podrace.explorer.Blueprint.Failure;
import dev.podrace.explorer.Blueprint.Instruction;
import dev.podrace.explorer.Blueprint.Op;
import dev.podrace.explorer.Blueprint.Program;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Makes a system from a seed. Each uses only some features, so that none drowns out the others. */
final class RandomBlueprints {
  private final SplittableRandom random;
  private Blueprint.Layout layout = Blueprint.Layout.PLAIN;
  private final int cells;
  private final int values;
  private final List<Op> ops = new ArrayList<>();
  private final List<Boolean> periodic = new ArrayList<>();
  private final List<Integer> wakeable = new ArrayList<>();

  private RandomBlueprints(long seed) {
    random = new SplittableRandom(seed);
    cells = random.nextInt(2, 4);
    values = random.nextInt(2, Blueprint.VALUES + 1);
    for (int i = random.nextInt(2, 4); i > 0; i--) {
      boolean repeats = chance(50);
      if (!repeats) {
        wakeable.add(periodic.size());
      }
      periodic.add(repeats);
    }
    offer(Op.TEST, random.nextInt(3, 9));
    offer(Op.SET, 4);
    offer(Op.ADVANCE, random.nextInt(3));
    offer(Op.AWAIT, chance(40) ? 1 : 0);
    offer(Op.WAKE, wakeable.isEmpty() ? 0 : random.nextInt(3));
    offer(Op.SIGNAL, wakeable.isEmpty() ? 0 : random.nextInt(2));
  }

  /** Has no faults, restarts, timers or monitor, so {@link Promela} can translate it. */
  static Blueprint basic(long seed) {
    return new RandomBlueprints(seed).build(List.of(), List.of(), null);
  }

  static Blueprint full(long seed) {
    return new RandomBlueprints(seed).buildFull();
  }

  private Blueprint buildFull() {
    layout = new Blueprint.Layout(chance(60), random.nextInt(2), chance(60), chance(30));
    if (layout.byKey()) {
      offer(Op.SUM, random.nextInt(5));
      offer(Op.COPY, random.nextInt(2));
    }
    offer(Op.RESTART, chance(30) ? 2 : 0);
    List<Integer> timerTargets = List.of();
    if (chance(25)) {
      timerTargets = List.of(random.nextInt(periodic.size()), random.nextInt(periodic.size()));
      offer(Op.ARM, 3);
      offer(Op.CANCEL, 1);
    }
    List<Failure> faults = new ArrayList<>();
    while (faults.size() < 2 && chance(35)) {
      String name = "fault" + faults.size();
      faults.add(new Failure(name, random.nextInt(cells), chance(40), chance(40), chance(30)));
    }
    return build(faults, timerTargets, chance(30) ? pick(List.of(Op.TEST, Op.SET)) : null);
  }

  private Blueprint build(List<Failure> faults, List<Integer> timerTargets, Op watched) {
    List<Program> actors = new ArrayList<>();
    for (boolean repeats : periodic) {
      boolean atomic = chance(25);
      List<Instruction> code = code(random.nextInt(1, 6), atomic);
      actors.add(
          new Program(
              "a" + actors.size(),
              repeats,
              chance(layout.onDemand() ? 50 : 75),
              atomic,
              chance(50),
              code));
    }
    List<Program> disturbances =
        IntStream.range(0, random.nextInt(3))
            .mapToObj(
                i ->
                    new Program(
                        "d" + i, true, false, true, false, code(random.nextInt(1, 3), true)))
            .toList();
    return new Blueprint(
        actors,
        disturbances,
        random.nextInt(3),
        faults,
        timerTargets,
        watched,
        pick(List.of(0, 0, 31, 63)),
        layout);
  }

  private List<Instruction> code(int length, boolean atomic) {
    boolean loops = !atomic && chance(50);
    List<Instruction> code = new ArrayList<>();
    for (int at = 0; at < length; at++) {
      Op op = pick(ops);
      int following = at + 1 < length ? at + 1 : Blueprint.END;
      code.add(
          new Instruction(
              op == Op.AWAIT && atomic && at > 0 ? Op.TEST : op,
              random.nextInt(cells),
              random.nextInt(values),
              wakeable.isEmpty() ? 0 : pick(wakeable),
              chance(75) ? following : jump(at, length, loops),
              jump(at, length, loops),
              chance(3) ? Blueprint.UNCAUGHT : jump(at, length, loops),
              chance(50)));
    }
    return code;
  }

  private int jump(int from, int length, boolean loops) {
    int target = random.nextInt(loops ? 0 : from + 1, length + 1);
    return target == length ? Blueprint.END : target;
  }

  private void offer(Op op, int weight) {
    ops.addAll(Collections.nCopies(weight, op));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }
}

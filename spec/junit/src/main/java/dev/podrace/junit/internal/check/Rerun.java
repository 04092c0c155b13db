package dev.podrace.junit.internal.check;

import dev.podrace.junit.internal.check.Finding.Taken;
import dev.podrace.junit.internal.code.BeginAgain;
import dev.podrace.junit.internal.code.LiveScript;
import dev.podrace.junit.internal.guard.NoVerdict;
import dev.podrace.junit.internal.world.Move;
import dev.podrace.junit.internal.world.Setting;
import dev.podrace.junit.internal.world.World;
import dev.podrace.model.cell.Lists;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Takes a plan through a saved run, with no search, and judges it afresh. */
public final class Rerun {
  private final Trial trial;
  private final SavedRun saved;
  private final Path file;
  private final List<Taken> steps = new ArrayList<>();

  private Rerun(Trial trial, SavedRun saved, Path file) {
    this.trial = trial;
    this.saved = saved;
    this.file = file;
  }

  /**
   * Returns if the run breaks no rule any more.
   *
   * @throws AssertionError if it does
   */
  public static void run(Plan plan, Path file) {
    SavedRun saved = SavedRun.read(file);
    try (Trial trial = new Trial(plan, saved.reversesLists(), LiveScript::new)) {
      Rerun rerun = new Rerun(trial, saved, file);
      try {
        Optional<Finding> found = rerun.follow();
        if (found.isPresent()) {
          throw trial.failure(found.get(), "");
        }
      } catch (BeginAgain e) {
        throw rerun.unfit("the code reads a further cache");
      }
    }
  }

  private Optional<Finding> follow() {
    Setting setting = trial.setting;
    if (saved.caches().size() != setting.parties.size()) {
      throw unfit("it has another number of controllers and actions");
    }
    IntStream.range(0, setting.parties.size())
        .forEach(i -> setting.parties.get(i).kinds.addAll(saved.caches().get(i)));
    if (saved.daysPass()) {
      setting.letDaysPass();
    }
    World start = setting.started(trial.settled);
    World world = start;
    SavedRun.Names names = new SavedRun.Names();
    List<String> broken = trial.rules.brokenAt(world);
    for (int i = 0; i < saved.moves().size() && broken.isEmpty(); i++) {
      names.meet(world);
      String wanted = saved.moves().get(i);
      Move move =
          setting.moves(world).stream()
              .filter(each -> names.of(each).equals(wanted))
              .findFirst()
              .orElse(null);
      Move.Step step = move == null ? null : move.take().get();
      if (move == null || step == null) {
        throw unfit("its move " + (i + 1) + " cannot happen");
      }
      steps.add(new Taken(move, step));
      world = step.world();
      broken = step.broken().isEmpty() ? trial.rules.brokenAt(world) : List.of(step.broken());
    }
    if (!broken.isEmpty()) {
      return Optional.of(new Finding(broken, start, steps, -1, ""));
    }
    return saved.loopStart() < 0 ? Optional.empty() : judgeEnd(start, world);
  }

  /**
   * The code may have been mended since, so a run that had stopped is given the chance to go on.
   */
  private Optional<Finding> judgeEnd(World start, World last) {
    World entry = saved.loopStart() == 0 ? start : steps.get(saved.loopStart() - 1).step().world();
    List<Taken> loop = steps.subList(saved.loopStart(), steps.size());
    if (entry.store().equals(last.store())
        && loop.stream().anyMatch(each -> !each.step().writer().isEmpty())) {
      return Optional.of(
          new Finding(
              Lists.plus(trial.rules.brokenForEver(entry), Rules.RESTS),
              start,
              steps,
              saved.loopStart(),
              ""));
    }
    Probe probe = new Probe(trial.setting, last);
    boolean rests = probe.comesToRest(saved.daysPass());
    for (int leaps = 0;
        leaps < 2 && rests && probe.take(move -> move.need() == Move.Need.OF_CLOCK);
        leaps++) {
      rests = probe.comesToRest(false);
    }
    List<String> broken = rests ? trial.rules.brokenForEver(probe.world()) : List.of(Rules.RESTS);
    return Optional.of(
            new Finding(
                broken,
                start,
                Lists.concat(steps, probe.steps),
                steps.size() + probe.lastRound,
                ""))
        .filter(any -> !broken.isEmpty());
  }

  private NoVerdict unfit(String why) {
    return new NoVerdict(
        file + " does not fit this test any more: " + why + ". Call check() to search again");
  }
}

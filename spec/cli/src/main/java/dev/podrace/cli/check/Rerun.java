package dev.podrace.cli.check;

import dev.podrace.cli.io.Exit;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.Replay;
import dev.podrace.explorer.Step;
import dev.podrace.spec.world.Scenario;
import dev.podrace.spec.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A saved counterexample, taken again on today's classes.
 *
 * @param trace the steps as they were just taken or, after a divergence, as they were saved
 * @param taken how many of the saved steps could be taken
 * @param reason why the run diverges
 */
record Rerun(Ending ending, Trace trace, int taken, @Nullable String reason) {
  enum Ending {
    VIOLATED(Exit.VIOLATION),
    NOT_VIOLATED(Exit.OK),
    DIVERGED(Exit.INCOMPLETE);

    final Exit exit;

    Ending(Exit exit) {
      this.exit = exit;
    }
  }

  static Rerun of(Trace saved, Library library) {
    try {
      return scenario(saved, library)
          .map(scenario -> take(saved, scenario.build(saved.effort())))
          .orElseGet(() -> diverged(saved, 0, "this release does not have the scenario"));
    } catch (RuntimeException e) {
      // Whatever has become of the model, the saved steps must still be shown.
      return diverged(saved, 0, "this release cannot run the scenario (" + e + ")");
    }
  }

  private static Optional<Scenario> scenario(Trace saved, Library library) {
    if (saved.pod() != null) {
      return Optional.of(saved.pod().manifest())
          .filter(pod -> pod.spec().allContainers().size() <= library.maxContainers())
          .map(library.userPod());
    }
    return library.checks(saved.race()).stream()
        .filter(
            check ->
                check.variant().equals(saved.variant())
                    && Objects.equals(check.repair(), saved.repair()))
        .map(Check::scenario)
        .findFirst();
  }

  private static Rerun take(Trace saved, World world) {
    String rule = saved.rule();
    Replay replay = new Replay(world.model());
    List<Step> taken = new ArrayList<>();
    boolean broken = replay.breaks(rule);
    List<Trace.Entry> told = new ArrayList<>();
    for (Trace.Entry entry : saved.steps()) {
      if (entry.isIdleTimer()) {
        told.add(entry);
        continue;
      }
      Optional<Step> step = replay.step(entry.actor(), entry.fault());
      if (step.isEmpty()) {
        String fault = entry.fault() == null ? "" : " with the fault '" + entry.fault() + "'";
        return diverged(
            saved, told.size(), "'" + entry.actor() + "' cannot take a step" + fault + " here");
      }
      String call = Trace.RawCall.of(step.get()).name();
      if (!call.equals(entry.call().name())) {
        return diverged(
            saved,
            told.size(),
            "'" + entry.actor() + "' now calls " + call + ", not " + entry.call().name());
      }
      taken.add(step.get());
      told.add(Trace.Entry.of(step.get(), world.narrator()));
      broken = broken || replay.breaks(rule);
    }
    if (!world.model().rules().contains(rule)
        && !List.of(Model.NO_CRASH, Model.NO_DEADLOCK).contains(rule)) {
      return diverged(saved, told.size(), "the scenario no longer has the rule " + rule);
    }
    if (!broken && saved.loopStart() != null) {
      long idle =
          told.stream()
              .limit(Math.max(0, saved.loopStart()))
              .filter(Trace.Entry::isIdleTimer)
              .count();
      broken = replay.breaksForEver(rule, saved.loopStart() - (int) idle);
    }
    return new Rerun(
        broken ? Ending.VIOLATED : Ending.NOT_VIOLATED,
        saved.retold(told, taken, world),
        told.size(),
        null);
  }

  private static Rerun diverged(Trace saved, int taken, String reason) {
    return new Rerun(Ending.DIVERGED, saved, taken, reason);
  }
}

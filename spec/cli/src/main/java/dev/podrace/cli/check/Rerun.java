package dev.podrace.cli.check;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.podrace.cli.io.Exit;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.Replay;
import dev.podrace.explorer.Step;
import dev.podrace.model.pleg.PodCache;
import dev.podrace.model.port.NodeMonitor;
import dev.podrace.model.status.StatusStore;
import dev.podrace.spec.release.Profile;
import dev.podrace.spec.scenario.UserPod;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.Scenario;
import dev.podrace.spec.world.Waits;
import dev.podrace.spec.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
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

  private static final int MOST_NEW_STEPS = 8;

  static Rerun of(Trace saved, Library library) {
    try {
      return scenario(saved, library)
          .map(scenario -> take(saved, scenario))
          .orElseGet(() -> diverged(saved, 0, "this release does not have the scenario"));
    } catch (RuntimeException e) {
      // Whatever has become of the model, the saved steps must still be shown.
      return diverged(saved, 0, "this release cannot run the scenario (" + e + ")");
    }
  }

  /** A later release may also repeat a read, or rename the calls of a disturbance. */
  private static Rerun take(Trace saved, Scenario scenario) {
    Rerun exact = take(saved, scenario.build(saved.effort()), /* loose= */ false);
    Rerun loose =
        exact.ending == Ending.VIOLATED
            ? exact
            : take(saved, scenario.build(saved.effort()), /* loose= */ true);
    return loose.ending == Ending.VIOLATED ? loose : exact;
  }

  private static Optional<Scenario> scenario(Trace saved, Library library) {
    Profile release =
        saved.kubelet() == null ? Profile.SHIPPED : Profile.named(saved.kubelet()).orElseThrow();
    if (saved.pod() != null) {
      return Optional.of(saved.pod().manifest())
          .filter(pod -> pod.spec().allContainers().size() <= library.maxContainers())
          .map(
              release == Profile.SHIPPED
                  ? library.userPod()
                  : pod -> UserPod.scenario(pod, release::applyTo));
    }
    return library.checks(saved.race()).stream()
        .filter(
            check ->
                check.variant().equals(saved.variant())
                    && Objects.equals(check.repair(), saved.repair()))
        .map(check -> check.on(release, library).scenario())
        .findFirst();
  }

  /**
   * A run is its order of actors. One whose calls have other names by now still counts if it breaks
   * the rule; if not, the first such call is where it diverges.
   */
  private static Rerun take(Trace saved, World world, boolean loose) {
    String rule = saved.rule();
    Replay replay = new Replay(world.model());
    List<Step> taken = new ArrayList<>();
    boolean broken = replay.breaks(rule);
    List<Trace.Entry> told = new ArrayList<>();
    Set<String> known = saved.steps().stream().map(entry -> entry.call().name()).collect(toSet());
    Rerun renamed = null;
    int loopStart = -1;
    for (Trace.Entry entry : saved.steps()) {
      loopStart = Objects.equals(saved.loopStart(), told.size()) ? taken.size() : loopStart;
      if (entry.isIdleTimer()) {
        told.add(entry);
        continue;
      }
      Optional<Step> step = replay.step(entry.actor(), entry.fault());
      // A later release may keep books of its own between the saved steps.
      for (int extra = 0;
          extra < MOST_NEW_STEPS
              && step.filter(
                      each ->
                          !(loose && replay.isDisturbance(entry.actor()))
                              && (isNew(each, known, world) || (loose && isOtherRead(each, entry))))
                  .isPresent();
          extra++) {
        taken.add(step.get());
        step = replay.step(entry.actor(), entry.fault());
      }
      if (step.isEmpty()) {
        String fault = entry.fault() == null ? "" : " with the fault '" + entry.fault() + "'";
        return requireNonNullElse(
            renamed,
            diverged(
                saved,
                told.size(),
                "'" + entry.actor() + "' cannot take a step" + fault + " here"));
      }
      String call = Trace.RawCall.of(step.get()).name();
      if (renamed == null && !call.equals(entry.call().name())) {
        renamed =
            diverged(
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
      broken = replay.breaksForEver(rule, loopStart < 0 ? taken.size() : loopStart);
    }
    if (!broken && renamed != null) {
      return renamed;
    }
    return new Rerun(
        broken ? Ending.VIOLATED : Ending.NOT_VIOLATED,
        saved.retold(told, taken, world),
        told.size(),
        null);
  }

  private static boolean isOtherRead(Step step, Trace.Entry saved) {
    return !step.writes()
        && Calls.to(PodCache::get)
            .orTo(StatusStore::get)
            .orTo(NodeMonitor::read)
            .test(step.event().call())
        && !Trace.RawCall.of(step).name().equals(saved.call().name());
  }

  private static boolean isNew(Step step, Set<String> known, World world) {
    return step.fault() == null
        && (step.event().call().target().equals(Waits.NAME)
            || Calls.to(NodeMonitor::read).test(step.event().call())
            || known.stream().anyMatch(name -> name.startsWith(step.event().call().target() + ".")))
        && !known.contains(Trace.RawCall.of(step).name())
        && world.narrator().tell(step).isEmpty();
  }

  private static Rerun diverged(Trace saved, int taken, String reason) {
    return new Rerun(Ending.DIVERGED, saved, taken, reason);
  }
}

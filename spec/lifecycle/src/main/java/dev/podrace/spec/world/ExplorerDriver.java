package dev.podrace.spec.world;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.Actor;
import dev.podrace.explorer.Family;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.Register;
import dev.podrace.explorer.RestartGroup;
import dev.podrace.explorer.Timers;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Runs the model's passes as the explorer's actors. Like the threaded driver, it decides nothing.
 */
public final class ExplorerDriver<P> implements Wakeups<P> {
  private final Model model;
  private final Family<Stage<P>> actors;
  private final Set<Class<?>> leftOut = new HashSet<>();
  private final Set<Class<?>> inlined = new HashSet<>();
  private final Set<Class<?>> pausedFor = new HashSet<>();
  private final Timers timers;

  /** The explorer runs one stage at a time, so this tells what that stage has done. */
  private int pauses;

  private Waits waits = Waits.NONE;
  private @Nullable P parts;
  private BiFunction<Stage<P>, P, Stage<P>> runner = Stage::run;

  /**
   * Creates a driver. The name is that of its timers in the model.
   *
   * @param casting makes a pass's actor, by one of the {@code add} methods, when it is first needed
   */
  public ExplorerDriver(
      Model model, String name, BiFunction<ExplorerDriver<P>, Stage<P>, Actor> casting) {
    this.model = model;
    this.timers = model.timers(name + " timers");
    this.actors = model.family(pass -> casting.apply(this, pass));
  }

  /** Sets what the passes are handed: proxies, and this driver as their wake-ups. */
  public void hand(P proxies) {
    parts = proxies;
  }

  /** Sends each stage through {@code how}, so that a substitute can run something in its place. */
  public void runStagesWith(BiFunction<Stage<P>, P, Stage<P>> how) {
    runner = how;
  }

  void showWaitsTo(Waits shown) {
    waits = shown;
  }

  boolean leavesOut(Class<?> passes) {
    return leftOut.contains(passes);
  }

  /** Returns the pass's actor, unless a bound leaves it out. */
  public Optional<Actor> actorOf(Stage<P> pass) {
    return leftOut.contains(pass.getClass()) ? Optional.empty() : Optional.of(actors.get(pass));
  }

  /** Adds an actor that runs the pass, stage by stage. */
  public Actor add(String actorName, Stage<P> pass) {
    return model.<Stage<P>>actor(actorName, pass, this::runStage);
  }

  /** Adds one that a timer on the named clock may wake too. */
  Actor addWithTimer(String actorName, Stage<P> pass, String clock) {
    Actor actor = add(actorName, pass);
    timers.declare(actorName, actor, clock);
    return actor;
  }

  /**
   * Adds one that is atomic, but lets others run after each stage that wakes certain passes. It
   * cannot tell which wake-ups came during a pause, so it runs once more after any.
   */
  Actor addPausing(String actorName, Stage<P> pass, RestartGroup process) {
    Register<Optional<Stage<P>>> paused =
        process.add(model.register("rest of " + actorName, Optional.<Stage<P>>empty())).proxy();
    Actor actor =
        model.actor(
            actorName,
            () -> {
              Optional<Stage<P>> rest = paused.get();
              Stage<P> stage = rest.orElse(pass);
              int before = pauses;
              while (stage != null && pauses == before) {
                stage = runStage(stage);
              }
              paused.set(Optional.ofNullable(stage));
              if (stage != null || rest.isPresent()) {
                wake(pass);
              }
            });
    return process.add(actor.atomic());
  }

  /** Makes such passes run as part of whatever wakes them. */
  void inline(Class<? extends Stage<P>> passes) {
    inlined.add(passes);
    pauseAfterWaking(passes);
  }

  /** Makes a pausing actor let others run after each stage that wakes such a pass. */
  void pauseAfterWaking(Class<? extends Stage<P>> passes) {
    pausedFor.add(passes);
  }

  /** Makes the wake-ups and timers of such passes do nothing. */
  public void leaveOut(Class<?> passes) {
    leftOut.add(passes);
  }

  /** Returns the timers, for a restart group. */
  public Timers timers() {
    return timers;
  }

  @Override
  public void wake(Stage<P> pass) {
    if (pausedFor.contains(pass.getClass())) {
      pauses++;
    }
    if (!inlined.contains(pass.getClass())) {
      actorOf(pass).ifPresent(Actor::wake);
      return;
    }
    for (Stage<P> stage = pass; stage != null; ) {
      stage = runStage(stage);
    }
  }

  /** A woken actor may be held up for any time, so a delay adds nothing to what is explored. */
  @Override
  public void wakeWithin(Duration delay, Stage<P> pass) {
    if (!leavesOut(pass.getClass())) {
      waits.begin(pass, delay);
      actorOf(pass)
          .ifPresent(Actor::wake); // Never inlined, or a retry would not let the fault end.
    }
  }

  @Override
  public void armTimer(Duration duration, Stage<P> pass) {
    actorOf(pass)
        .ifPresent(
            actor -> {
              waits.begin(pass, duration);
              timers.arm(actor.name(), duration);
            });
  }

  @Override
  public void cancelTimer(Stage<P> pass) {
    actorOf(pass)
        .ifPresent(
            actor -> {
              waits.cancel(pass);
              timers.cancel(actor.name());
            });
  }

  /** Runs one stage, and returns the next or null. */
  public @Nullable Stage<P> runStage(Stage<P> stage) {
    Stage<P> next = runner.apply(stage, requireNonNull(parts, "hand the driver its parts first"));
    return next instanceof Stage.Done ? null : next;
  }
}

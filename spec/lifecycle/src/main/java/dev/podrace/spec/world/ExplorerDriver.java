package dev.podrace.spec.world;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.Actor;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.Register;
import dev.podrace.explorer.RestartGroup;
import dev.podrace.explorer.Timers;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Runs the model's passes as the explorer's actors. Like the threaded driver, it decides nothing.
 */
public final class ExplorerDriver<P> implements Wakeups<P> {
  private final Model model;
  private final String name;
  private final Map<Stage<P>, Actor> actors = new HashMap<>();
  private final Set<Stage<P>> leftOut = new HashSet<>();
  private final Set<Stage<P>> inlined = new HashSet<>();
  private final Timers timers;

  /** The explorer runs one stage at a time, so this tells what that stage has done. */
  private int inlinedRuns;

  private @Nullable P parts;

  private BiFunction<Stage<P>, P, Stage<P>> runner = Stage::run;

  /** Creates a driver with no passes. The name is that of its timers in the model. */
  public ExplorerDriver(Model model, String name) {
    this.model = model;
    this.name = name;
    this.timers = model.timers(name + " timers");
  }

  /** Sets what the passes are handed: proxies, and this driver as their wake-ups. */
  public void hand(P proxies) {
    parts = proxies;
  }

  /** Sends each stage through {@code how}, so that a substitute can run something in its place. */
  public void runStagesWith(BiFunction<Stage<P>, P, Stage<P>> how) {
    runner = how;
  }

  /** Adds a pass that runs when it is woken. */
  public Actor add(String actorName, Stage<P> pass) {
    Actor actor = model.<Stage<P>>actor(actorName, pass, this::runStage);
    adopt(pass, actor);
    return actor;
  }

  /** Sends the pass's wake-ups to an actor that the caller has made of {@link #runStage}. */
  public void adopt(Stage<P> pass, Actor actor) {
    actors.put(pass, actor);
  }

  /** Adds a pass that a timer may wake too. */
  public Actor addWithTimer(String actorName, Stage<P> pass) {
    Actor actor = add(actorName, pass);
    timers.declare(actorName, actor);
    return actor;
  }

  /**
   * Makes a pass run as part of whatever wakes it. That is a bound, which the scenario must list.
   */
  public void inline(Stage<P> pass) {
    inlined.add(pass);
  }

  /**
   * Adds a pass that is atomic, but lets others run after each stage in which an inlined pass ran.
   * It cannot tell which wake-ups came during a pause, so it runs once more after any.
   */
  public Actor addPausing(String actorName, Stage<P> pass, RestartGroup process) {
    Register<Optional<Stage<P>>> paused =
        process.add(model.register("rest of " + actorName, Optional.<Stage<P>>empty())).proxy();
    Actor actor =
        model.actor(
            actorName,
            () -> {
              Optional<Stage<P>> rest = paused.get();
              Stage<P> stage = rest.orElse(pass);
              int before = inlinedRuns;
              while (stage != null && inlinedRuns == before) {
                stage = runStage(stage);
              }
              paused.set(Optional.ofNullable(stage));
              if (stage != null || rest.isPresent()) {
                wake(pass);
              }
            });
    actors.put(pass, actor);
    return process.add(actor.atomic());
  }

  /**
   * Makes wake-ups and timers of a pass do nothing. That is a bound, which the scenario must list.
   */
  public void leaveOut(Stage<P> pass) {
    leftOut.add(pass);
  }

  /** Returns the timers, for a restart group. */
  public Timers timers() {
    return timers;
  }

  @Override
  public void wake(Stage<P> pass) {
    if (!inlined.contains(pass)) {
      actorOf(pass).ifPresent(Actor::wake);
      return;
    }
    inlinedRuns++;
    for (Stage<P> stage = pass; stage != null; ) {
      stage = runStage(stage);
    }
  }

  /** A woken actor may be held up for any time, so a delay adds nothing to what is explored. */
  @Override
  public void wakeWithin(Duration delay, Stage<P> pass) {
    wake(pass);
  }

  @Override
  public void armTimer(Duration duration, Stage<P> pass) {
    actorOf(pass).ifPresent(actor -> timers.arm(actor.name(), duration));
  }

  @Override
  public void cancelTimer(Stage<P> pass) {
    // A pass that is not in the cast has never had its timer armed.
    Optional.ofNullable(actors.get(pass)).ifPresent(actor -> timers.cancel(actor.name()));
  }

  private Optional<Actor> actorOf(Stage<P> pass) {
    Actor actor = actors.get(pass);
    if (actor == null && !leftOut.contains(pass)) {
      throw new IllegalStateException(pass + " is not in the cast of the " + name);
    }
    return Optional.ofNullable(actor);
  }

  /** Runs one stage, and returns the next or null. */
  public @Nullable Stage<P> runStage(Stage<P> stage) {
    Stage<P> next = runner.apply(stage, requireNonNull(parts, "hand the driver its parts first"));
    return next instanceof Stage.Done ? null : next;
  }
}

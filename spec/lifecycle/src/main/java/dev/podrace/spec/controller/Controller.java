package dev.podrace.spec.controller;

import dev.podrace.explorer.Actor;
import dev.podrace.explorer.Allowance;
import dev.podrace.explorer.Call;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.Register;
import dev.podrace.explorer.RestartGroup;
import dev.podrace.model.port.PortException;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A controller in a model: its passes, its caches, its failing calls and its restart. podrace's own
 * scheduler and installer are registered through these calls, and so is the controller of a test.
 *
 * <p>A pass keeps nothing between runs and must be deterministic. It calls the proxies of objects
 * that {@link #model} shares, and any other actor may run between two such calls.
 */
public final class Controller {
  /** The name of the fault by which a call fails without effect. */
  public static final String FAILS = "a call fails";

  /** The name of the fault by which a write fails having taken effect. */
  public static final String TIMES_OUT = "a call times out but takes effect";

  private final Model model;
  private final String name;
  private final RestartGroup process;
  private int passes;

  /** Adds a controller with no passes to the model. */
  public Controller(Model model, String name) {
    this.model = model;
    this.name = name;
    this.process = model.restartGroup(name);
  }

  /** Returns the model, to share objects with and to state rules on. */
  public Model model() {
    return model;
  }

  /**
   * Returns what a restart resets. Add the shared objects that stand for the controller's memory.
   */
  public RestartGroup process() {
    return process;
  }

  /** Returns how many passes have been added, those of the caches included. */
  public int passes() {
    return passes;
  }

  /** Adds a pass, which runs once each time that it is woken. */
  public Actor pass(String passName, Runnable pass) {
    return pass(
        passName,
        passName,
        only -> {
          pass.run();
          return null;
        });
  }

  /** Adds a pass in stages. Each hands a value to the next, or null to end the pass. */
  public <V> Actor pass(String passName, V first, Function<V, @Nullable V> stages) {
    passes++;
    return process.add(model.actor(passName, first, stages));
  }

  /**
   * Adds a copy of {@code live} that falls behind for any time and then catches up in one step. It
   * is empty until its first sync, which follows any settling, and again after a restart.
   *
   * @param onChange runs with each change of the copy, to wake passes
   */
  public <S> Supplier<Optional<S>> laggingCache(
      String cacheName, Supplier<S> live, Runnable onChange) {
    Register<Optional<S>> copy =
        process.add(model.register(cacheName, Optional.<S>empty())).proxy();
    pass(
            cacheName,
            () -> {
              Optional<S> now;
              try {
                now = Optional.of(live.get());
              } catch (PortException e) {
                return; // It lags a little longer.
              }
              if (!copy.get().equals(now)) {
                copy.set(now);
                onChange.run();
              }
            })
        .periodic()
        .atomic()
        .sitsOutSettling();
    return copy::get;
  }

  /**
   * Lets the controller be cut off and lose its memory, up to so many times within the budget.
   *
   * @param outside what others see of that, such as watches that close
   * @return the name of the disturbance
   */
  public String mayRestart(int times, Runnable outside) {
    return mayRestart(model.allowance(times), outside);
  }

  /** Like {@link #mayRestart(int, Runnable)}, within a limit that other faults may share. */
  public String mayRestart(Allowance restarts, Runnable outside) {
    String what = "the " + name + " restarts";
    model.disturbance(
        what,
        () -> {
          outside.run();
          process.restart();
        },
        restarts);
    return what;
  }

  /**
   * Lets so many of these calls throw {@link PortException}. A write may take effect all the same.
   */
  public void callsMayFail(int times, Predicate<Call> reads, Predicate<Call> writes) {
    callsMayFail(model.allowance(times), reads, writes);
  }

  /** Lets these calls fail within a limit that other faults may share. */
  public void callsMayFail(Allowance failures, Predicate<Call> reads, Predicate<Call> writes) {
    model.fault(FAILS, reads.or(writes), new PortException("unavailable"), failures);
    model.fault(TIMES_OUT, writes, new PortException("timed out"), failures).takesEffect();
  }
}

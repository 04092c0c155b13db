package dev.podrace.junit.internal.world;

import dev.podrace.junit.internal.code.BeginAgain;
import dev.podrace.junit.internal.store.Calendar;
import dev.podrace.junit.internal.store.Server.Outcome;
import dev.podrace.junit.internal.world.Move.Lane;
import dev.podrace.junit.internal.world.Move.Need;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.controlplane.cluster.EvictPods;
import dev.podrace.model.controlplane.cluster.Schedule;
import dev.podrace.model.controlplane.cluster.SyncDefinition;
import dev.podrace.model.controlplane.cluster.SyncNode;
import dev.podrace.model.controlplane.cluster.Wiring;
import dev.podrace.model.controlplane.manager.Manager;
import dev.podrace.model.controlplane.workload.SyncJob;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The embedded cluster's controllers. Each pass is one step, and only one that has something to
 * write is a move.
 */
final class ControlPlane {
  /** The pods' own histories have their scheduling and the loss of their node. */
  private static final List<Class<?>> LEFT_OUT =
      List.of(Schedule.class, SyncNode.class, EvictPods.class, SyncDefinition.class);

  private final Setting setting;
  private final Map<Stage<Manager>, String> names = new HashMap<>();

  ControlPlane(Setting setting) {
    this.setting = setting;
  }

  void addMoves(World world, List<Move> moves) {
    world
        .pending()
        .forEach(
            (name, pass) ->
                moves.add(
                    new Move(
                        new Lane(Words.CONTROL_PLANE, "runs", name),
                        Need.OF_CLUSTER,
                        () -> {
                          Draft draft = new Draft(setting, world);
                          Outcome outcome = draft.apply(run(world, pass));
                          return new Move.Step(
                              draft.finish(),
                              () ->
                                  outcome.changes().stream()
                                      .map(
                                          each ->
                                              new Move.Told(Words.CONTROL_PLANE, Words.of(each)))
                                      .toList());
                        })));
  }

  /**
   * Returns those that have something to write, of the passes that were pending or have been woken.
   */
  PersistentMap<String, Stage<Manager>> pending(World world, List<Stage<Manager>> woken) {
    PersistentMap<String, Stage<Manager>> pending = PersistentMap.empty();
    Set<Stage<Manager>> met = new HashSet<>();
    Deque<Stage<Manager>> open = new ArrayDeque<>(woken);
    open.addAll(world.pending().values());
    while (!open.isEmpty()) {
      Stage<Manager> pass = open.remove();
      if (!LEFT_OUT.contains(pass.getClass()) && met.add(pass)) {
        Outcome outcome = run(world, pass);
        if (outcome.changes().isEmpty()) {
          open.addAll(outcome.woken());
        } else {
          pending = pending.with(names.computeIfAbsent(pass, Object::toString), pass);
        }
      }
    }
    return pending;
  }

  /** Their deadlines may have come. */
  void wakeWorkloads(Draft draft) {
    Stream.of(Resources.JOBS, Resources.DEPLOYMENTS)
        .forEach(resource -> draft.wake(new Wiring.WakeAll(resource, "")));
  }

  private Outcome run(World world, Stage<Manager> pass) {
    return setting.server.change(
        world.store(),
        pass,
        world::mentions,
        access -> {
          Manager parts =
              new Manager(
                  access.served(),
                  () -> Calendar.OF_CONTROL_PLANE,
                  (object, warning, reason, message) -> {},
                  new Alarms(access.wake()));
          for (Stage<Manager> stage = pass; !(stage instanceof Stage.Done<?>); ) {
            stage = stage.run(parts);
          }
        });
  }

  private final class Alarms implements Wakeups<Manager> {
    private final Consumer<Stage<Manager>> wake;

    Alarms(Consumer<Stage<Manager>> wake) {
      this.wake = wake;
    }

    @Override
    public void wake(Stage<Manager> pass) {
      wake.accept(pass);
    }

    /**
     * A job's deadline and its time to live are all that a test may count on without a clock in its
     * code.
     */
    @Override
    public void wakeWithin(Duration delay, Stage<Manager> pass) {
      if (pass instanceof SyncJob && !setting.daysPass()) {
        setting.letDaysPass();
        throw new BeginAgain();
      }
    }

    @Override
    public void armTimer(Duration duration, Stage<Manager> pass) {
      wakeWithin(duration, pass);
    }

    @Override
    public void cancelTimer(Stage<Manager> pass) {}
  }
}

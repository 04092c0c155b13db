package dev.podrace.spec.fault;

import dev.podrace.explorer.Allowance;
import dev.podrace.explorer.Register;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.spec.world.Cast;
import dev.podrace.spec.world.ExploredNode;
import java.util.Optional;
import java.util.function.IntPredicate;

/**
 * A container that exits run after run. That has one cause, so it is one disturbance: at one for
 * each exit, no usual budget would reach a second back-off.
 */
final class CrashLoop {
  static final int RUNS = 5;

  private CrashLoop() {}

  static void addTo(ExploredNode node, Allowance limit) {
    ContainerTarget.allOf(node)
        .filter(target -> target.pod().spec().restarts(target.container(), 1))
        .forEach(target -> add(target, limit));
  }

  private static void add(ContainerTarget target, Allowance limit) {
    ExploredNode node = target.node();
    String name = target.pod().uid() + "/" + target.container().name();
    Register<Boolean> loops = node.model.register("the crash loop of " + name, false).proxy();
    node.disturbance(
        Cast.MACHINE,
        name + ": begin a crash loop",
        () -> {
          if (isShownRunning(target, run -> run == 0)) {
            target.exit(1);
            loops.set(true);
          }
        },
        limit);
    node.actor(
            Cast.MACHINE,
            name + ": crash again",
            () -> {
              if (loops.get() && isShownRunning(target, run -> run < RUNS)) {
                target.exit(1);
              }
            })
        .periodic()
        .atomic()
        .optional();
  }

  /** Any other moment would multiply the states, and a single crash may come at any. */
  private static boolean isShownRunning(ContainerTarget target, IntPredicate inRun) {
    String name = target.container().name();
    return new PodTarget(target.node(), target.pod())
        .inApi()
        .filter(pod -> !pod.isDeleting() && !pod.status().isTrue(PodCondition.DISRUPTION_TARGET))
        .flatMap(pod -> pod.status().container(name))
        .filter(shown -> shown.isRunning() && inRun.test(shown.restartCount()))
        .flatMap(ContainerStatus::id)
        .filter(
            id ->
                target.node().engine.proxy().listContainers(Optional.of(id.pod())).stream()
                    .anyMatch(
                        each ->
                            each.id().equals(id) && each.state() == ContainerInfo.State.RUNNING))
        .isPresent();
  }
}

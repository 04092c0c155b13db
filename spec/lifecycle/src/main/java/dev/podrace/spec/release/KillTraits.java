package dev.podrace.spec.release;

import dev.podrace.explorer.Register;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.loop.StatusWrite;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.Kill;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.status.StatusStore;
import dev.podrace.model.status.StoredStatus;
import dev.podrace.spec.world.SubstitutedNode;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Substitutes for what a real kubelet reports of a pod that it has ended itself. */
final class KillTraits {
  private static final List<String> KILLS =
      Stream.of(Kill.NODE_PRESSURE, Kill.PREEMPTION, Kill.SHUTDOWN)
          .map(each -> each.reason().apiName())
          .toList();
  private static final List<String> COMPLETED =
      List.of(PodCondition.INITIALIZED, PodCondition.CONTAINERS_READY, PodCondition.READY);

  private KillTraits() {}

  /** The phase after the kill goes by the exit codes, and a reason is kept only if the phase is. */
  static void goesByTheExitCodes(SubstitutedNode node) {
    Shown.change(
        node,
        pod -> {
          PodStatus status = pod.status();
          boolean succeeded =
              KILLS.contains(status.reason())
                  && !pod.isStatic()
                  && !status.containerStatuses().isEmpty()
                  && status.containerStatuses().stream().allMatch(ContainerStatus::hasSucceeded)
                  && status.initContainerStatuses().stream().noneMatch(ContainerStatus::isRunning);
          return !succeeded
              ? pod
              : pod.withStatus(
                  status
                      .withPhase(PodPhase.SUCCEEDED, "")
                      .withConditions(
                          Lists.replace(
                              status.conditions(),
                              each -> COMPLETED.contains(each.type()),
                              each ->
                                  new PodCondition(
                                      each.type(),
                                      each.type().equals(PodCondition.INITIALIZED),
                                      "PodCompleted"))));
        });
  }

  /**
   * Admission stores a bare status, which goes out with the old phase while containers could run. A
   * sync that their exits bring about fills it in again.
   */
  static void refusesWithABareStatus(SubstitutedNode node) {
    if (!node.mayRefusePods()) {
      return;
    }
    Function<PodUid, Register<Bare>> bare = node.memoryOfPods("bare status", Bare.NO);
    node.seams()
        .replaceVoid(
            StatusStore::markKilled,
            (statuses, uid, why) -> {
              statuses.markKilled(uid, why);
              if (why.equals(Kill.refusing(why.reason()))
                  && statuses
                      .get(uid)
                      .filter(
                          stored -> stored.pod().status().reason().equals(why.reason().apiName()))
                      .isPresent()) {
                bare.apply(uid).set(Bare.HELD_BACK);
                node.wake(new StatusWrite(uid));
              }
            });
    node.seams()
        .replaceVoid(
            ContainerRuntime::stopPodSandbox,
            (runtime, sandbox) -> {
              if (bare.apply(sandbox.pod()).compareAndSet(Bare.HELD_BACK, Bare.LET_OUT)) {
                node.wake(new StatusWrite(sandbox.pod()));
              }
              runtime.stopPodSandbox(sandbox);
            });
    node.seams()
        .replace(
            StatusStore::setPodStatus,
            (statuses, uid, seen) -> {
              boolean changed = statuses.setPodStatus(uid, seen);
              return bare.apply(uid).compareAndSet(Bare.LET_OUT, Bare.NO) || changed;
            });
    node.seams()
        .replace(
            StatusStore::get,
            (statuses, uid) -> {
              Bare now = bare.apply(uid).get();
              return statuses
                  .get(uid)
                  .map(
                      stored ->
                          now == Bare.NO
                              ? stored
                              : new StoredStatus(
                                  stored
                                      .pod()
                                      .withStatus(
                                          PodStatus.UNREPORTED.withPhase(
                                              PodPhase.FAILED, stored.pod().status().reason())),
                                  now == Bare.LET_OUT
                                      ? StoredStatus.Progress.STOPPED
                                      : stored.progress()));
            });
  }

  private enum Bare {
    NO,
    HELD_BACK,
    LET_OUT
  }
}

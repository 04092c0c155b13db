package dev.podrace.spec.release;

import dev.podrace.explorer.Register;
import dev.podrace.model.loop.StatusWrite;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.status.StatusStore;
import dev.podrace.model.worker.PodWorker;
import dev.podrace.model.worker.PodWorkers;
import dev.podrace.spec.world.SubstitutedNode;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Substitutes for what was gone by kubelet 1.34. */
final class OlderKubelets {
  private OlderKubelets() {}

  /**
   * The status after the kill comes from a direct read of the runtime, which has no address by
   * then. The next comes from the cache, which has kept it. The writer may skip the first, which is
   * also how the patch releases with the fix look.
   */
  static void dropsTheAddressAtTheStop(SubstitutedNode node) {
    Function<PodUid, Register<Boolean>> dropped = node.memoryOfPods("dropped address", false);
    BiConsumer<PodUid, Boolean> drop =
        (uid, on) -> {
          if (dropped.apply(uid).compareAndSet(!on, on)) {
            node.wake(new StatusWrite(uid));
          }
        };
    node.seams()
        .replaceVoid(
            PodWorkers::advance,
            (workers, uid, finished) -> {
              drop.accept(uid, finished == PodWorker.State.TERMINATING);
              workers.advance(uid, finished);
            });
    node.seams()
        .replace(
            StatusStore::markStopped,
            (statuses, uid) -> {
              drop.accept(uid, false);
              return statuses.markStopped(uid);
            });
    Shown.change(
        node,
        pod ->
            !pod.spec().hostNetwork() && dropped.apply(pod.uid()).get()
                ? Kubelet134.withoutAddress(pod)
                : pod);
  }

  /** An app container that has exited proves initialisation, whatever the init containers do. */
  static void staysRunningForInitContainers(SubstitutedNode node) {
    staysRunning(node, pod -> true);
  }

  /** Likewise, but only once the ordinary init containers have finished. */
  static void staysRunningForSidecars(SubstitutedNode node) {
    staysRunning(
        node,
        pod ->
            statusesOf(pod, pod.spec()::isOrdinaryInit)
                .allMatch(init -> !init.isRunning() && Kubelet134Oddities.wasTried(init)));
  }

  private static void staysRunning(SubstitutedNode node, Predicate<Pod> when) {
    if (!node.mayHave(spec -> !spec.initContainers().isEmpty())) {
      return;
    }
    Shown.change(
        node,
        pod -> {
          PodStatus status = pod.status();
          boolean running =
              status.phase() == PodPhase.PENDING
                  && status.containerStatuses().stream()
                      .anyMatch(app -> app.isRunning() || app.isTerminated())
                  && statusesOf(pod, each -> !pod.spec().isOrdinaryInit(each))
                      .allMatch(Kubelet134Oddities::wasTried)
                  && when.test(pod);
          return running ? pod.withStatus(status.withPhase(PodPhase.RUNNING, "")) : pod;
        });
  }

  private static Stream<ContainerStatus> statusesOf(Pod pod, Predicate<Container> which) {
    return pod.spec().allContainers().stream()
        .filter(which)
        .flatMap(each -> pod.status().container(each.name()).stream());
  }

  static void observesNoGeneration(SubstitutedNode node) {
    Shown.change(
        node,
        pod -> {
          PodStatus status = pod.status();
          return pod.withStatus(
              new PodStatus(
                  status.phase(),
                  status.reason(),
                  status.conditions(),
                  status.podIp(),
                  status.initContainerStatuses(),
                  status.containerStatuses(),
                  status.ephemeralContainerStatuses(),
                  0));
        });
  }
}

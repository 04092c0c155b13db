package dev.podrace.spec.release;

import dev.podrace.explorer.Register;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.loop.OwedHooks;
import dev.podrace.model.loop.StatusWrite;
import dev.podrace.model.loop.WorkerStep;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.status.ProbeTarget;
import dev.podrace.model.status.StatusStore;
import dev.podrace.model.status.StoredStatus;
import dev.podrace.spec.world.SubstitutedNode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Substitutes for what kubelet 1.34 does after a restart, and when it is asked to hurry. */
public final class Kubelet134 {
  private Kubelet134() {}

  /**
   * The first sync comes before the probe workers, so whatever runs counts as started and ready.
   */
  public static void takesNoProbeWorkerForNoProbe(SubstitutedNode node) {
    afterFirstSync(
        node,
        "probe workers",
        (statuses, pod) -> {
          for (ContainerStatus running : runningIn(pod)) {
            statuses.setContainerStartup(running.id().orElseThrow(), true);
            statuses.setContainerReadiness(running.id().orElseThrow(), true);
          }
        });
  }

  /** A postStart hook is run only by the very sync that sees its container start. */
  public static void forgetsOwedHooks(SubstitutedNode node) {
    node.seams().replaceStage(OwedHooks.class, (check, kubelet) -> check.noneOwed());
  }

  /**
   * Only the runtime's records say what has run. A container that has lost its record waits to be
   * started, under any policy.
   */
  public static void rerunsWhatHasVanished(SubstitutedNode node) {
    node.seams().replaceVoid(StatusStore::noteStart, (statuses, container) -> {});
    node.seams()
        .replace(
            StatusStore::setPodStatus,
            (statuses, uid, seen) -> {
              RuntimeStatus runtime = seen.runtime();
              boolean never = node.specOf(uid).restartPolicy() == RestartPolicy.NEVER;
              if (never || !node.specOf(uid).initContainers().isEmpty()) {
                statuses
                    .get(uid)
                    .map(StoredStatus::pod)
                    .ifPresent(
                        pod -> {
                          PodStatus waiting =
                              pod.status()
                                  .mapContainers(
                                      each ->
                                          each.isRunning()
                                                  && runtime.instancesOf(each.name()).isEmpty()
                                                  && (never || each.lastState().isPresent())
                                              ? vanished(each)
                                              : each);
                          if (!waiting.equals(pod.status())) {
                            // The writer may read this before the next status is stored.
                            statuses.addPod(pod.withStatus(unready(waiting)));
                          }
                        });
              }
              return statuses.setPodStatus(uid, seen);
            });
  }

  private static PodStatus unready(PodStatus status) {
    return status.withConditions(
        Lists.replace(
            status.conditions(),
            each ->
                each.status()
                    && List.of(PodCondition.READY, PodCondition.CONTAINERS_READY)
                        .contains(each.type()),
            each -> new PodCondition(each.type(), false, "ContainersNotReady")));
  }

  /** One that has a last state keeps it, and its loss is not counted as a restart. */
  private static ContainerStatus vanished(ContainerStatus was) {
    return new ContainerStatus(
        was.name(),
        Optional.empty(),
        new ContainerState.Waiting("ContainerCreating"),
        was.lastState().or(() -> Optional.of(Kubelet134Oddities.LOST)),
        false,
        false,
        was.restartCount() + (was.lastState().isPresent() ? 0 : 1));
  }

  /** A new readiness worker publishes a failure before it has probed. */
  public static void publishesInitialReadiness(SubstitutedNode node) {
    publishesInitialValue(
        node,
        ProbeType.READINESS,
        (statuses, container) -> statuses.setContainerReadiness(container, false));
  }

  /** A new startup worker publishes "not started". Readiness follows only at the next sync. */
  static void publishesInitialStartup(SubstitutedNode node) {
    publishesInitialValue(
        node,
        ProbeType.STARTUP,
        (statuses, container) -> {
          statuses.setContainerStartup(container, false);
          node.wake(new WorkerStep(container.pod()));
        });
  }

  /**
   * The last address of a stopped sandbox is in the pod cache alone, which a restart empties.
   * Nothing is published before the first sync, which reads the address of a sandbox that is up.
   */
  static void forgetsTheAddress(SubstitutedNode node) {
    Function<PodUid, Register<Boolean>> unsynced = node.memoryOfPods("first status", false);
    node.seams()
        .replaceVoid(
            StatusStore::addPod,
            (statuses, pod) -> {
              if (pod.status().podIp().isPresent()) {
                unsynced.apply(pod.uid()).set(true);
              }
              statuses.addPod(withoutAddress(pod));
            });
    node.seams()
        .replace(
            StatusStore::setPodStatus,
            (statuses, uid, seen) -> {
              boolean changed = statuses.setPodStatus(uid, seen);
              return unsynced.apply(uid).compareAndSet(true, false) || changed;
            });
    node.seams()
        .replace(
            StatusStore::get,
            (statuses, uid) -> unsynced.apply(uid).get() ? Optional.empty() : statuses.get(uid));
  }

  /**
   * The worker is blocked in the first stop of a container, so no second one reaches the runtime.
   */
  public static void keepsTheFirstGracePeriod(SubstitutedNode node) {
    String name = "stops under way";
    Register<List<ContainerId>> stopping = node.memory(name, List.of());
    node.seams()
        .replace(
            ContainerRuntime::beginStopContainer,
            (runtime, container, gracePeriod) -> {
              if (stopping.get().contains(container)) {
                return false;
              }
              Object began = runtime.beginStopContainer(container, gracePeriod);
              update(stopping, known -> Lists.plus(known, container));
              return began;
            });
    node.narrate(
        name,
        step ->
            step.event().reply() instanceof List<?> known && !known.isEmpty()
                ? "is still in its first stop of the container, and makes no other"
                : "");
  }

  /**
   * The workers come into being after the first sync, and each publishes before its first probe.
   */
  private static void publishesInitialValue(
      SubstitutedNode node, ProbeType type, BiConsumer<StatusStore, ContainerId> publish) {
    String name = "new " + type.name().toLowerCase(Locale.ROOT) + " workers";
    if (!node.mayHave(spec -> spec.allContainers().stream().anyMatch(each -> each.has(type)))) {
      return;
    }
    Register<List<ContainerId>> owed = node.memory(name, List.of());
    afterFirstSync(
        node,
        name,
        (statuses, pod) -> {
          List<ContainerId> adopted =
              runningIn(pod).stream()
                  .filter(each -> pod.spec().container(each.name()).orElseThrow().has(type))
                  .map(each -> each.id().orElseThrow())
                  .toList();
          update(owed, known -> Lists.concat(known, adopted));
        });
    node.seams()
        .replace(
            StatusStore::probeTarget,
            (statuses, pod, container) -> {
              List<ContainerId> known = owed.get();
              ContainerId instance =
                  known.isEmpty()
                      ? null
                      : statuses
                          .probeTarget(pod, container)
                          .flatMap(ProbeTarget::instance)
                          .filter(known::contains)
                          .orElse(null);
              if (instance != null
                  && owed.compareAndSet(known, Lists.without(known, instance::equals))) {
                publish.accept(statuses, instance);
                node.wake(new StatusWrite(pod));
                // Its first probe takes time, so it is a run of its own even where a probe is
                // atomic.
                return statuses
                    .probeTarget(pod, container)
                    .map(
                        target ->
                            new ProbeTarget(
                                target.podName(),
                                target.container(),
                                Optional.empty(),
                                false,
                                false));
              }
              return statuses.probeTarget(pod, container);
            });
    node.narrate(
        name,
        step ->
            step.writes() && !step.event().actor().startsWith("worker")
                ? "has no result yet, and publishes its initial value: failure"
                : "");
  }

  /** Acts on the first status that a kubelet computes for a pod, which it always sends. */
  private static void afterFirstSync(
      SubstitutedNode node, String name, BiConsumer<StatusStore, Pod> action) {
    Function<PodUid, Register<Boolean>> synced = node.memoryOfPods(name, false);
    node.seams()
        .replace(
            StatusStore::setPodStatus,
            (statuses, pod, seen) -> {
              Object changed = statuses.setPodStatus(pod, seen);
              if (!synced.apply(pod).compareAndSet(false, true)) {
                return changed;
              }
              statuses.get(pod).ifPresent(stored -> action.accept(statuses, stored.pod()));
              return true;
            });
  }

  private static List<ContainerStatus> runningIn(Pod pod) {
    return pod.status().allContainerStatuses().stream()
        .filter(
            each ->
                each.isRunning()
                    && !pod.spec().isOrdinaryInit(pod.spec().container(each.name()).orElseThrow()))
        .toList();
  }

  private static <S> void update(Register<S> register, UnaryOperator<S> change) {
    S old;
    do {
      old = register.get();
    } while (!register.compareAndSet(old, change.apply(old)));
  }

  /** Returns the pod with no IP in its status. */
  public static Pod withoutAddress(Pod pod) {
    return pod.withStatus(pod.status().withPodIp(Optional.empty()));
  }
}

package dev.podrace.spec.release;

import static java.util.Objects.requireNonNull;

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
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.status.Observation;
import dev.podrace.model.status.ProbeTarget;
import dev.podrace.model.status.StatusStore;
import dev.podrace.model.status.StoredStatus;
import dev.podrace.spec.world.ExploredNode;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/** Substitutes for what kubelet 1.34 does after a restart, and when it is asked to hurry. */
public final class Kubelet134 {
  private Kubelet134() {}

  /**
   * The first sync comes before the probe workers, so whatever runs counts as started and ready.
   */
  public static void takesNoProbeWorkerForNoProbe(ExploredNode node) {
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
  public static void forgetsOwedHooks(ExploredNode node) {
    node.decorators.replaceStage(OwedHooks.class, (check, kubelet) -> check.noneOwed());
  }

  /**
   * Only the runtime's records say what has run. A container that has lost its record waits to be
   * started, under any policy.
   */
  public static void rerunsWhatHasVanished(ExploredNode node) {
    node.decorators.replace(StatusStore.class, "noteStart", (statuses, call, original) -> null);
    node.decorators.replace(
        StatusStore.class,
        "setPodStatus",
        (statuses, call, original) -> {
          PodUid uid = call.argument(0, PodUid.class);
          RuntimeStatus runtime = call.argument(1, Observation.class).runtime();
          if (node.specOf(uid).restartPolicy() == RestartPolicy.NEVER) {
            statuses
                .get(uid)
                .map(StoredStatus::pod)
                .ifPresent(
                    pod -> {
                      PodStatus waiting =
                          pod.status()
                              .mapContainers(
                                  each ->
                                      each.isRunning() && runtime.instancesOf(each.name()).isEmpty()
                                          ? vanished(each)
                                          : each);
                      if (!waiting.equals(pod.status())) {
                        statuses.addPod(pod.withStatus(waiting));
                      }
                    });
          }
          return original.get();
        });
  }

  private static ContainerStatus vanished(ContainerStatus was) {
    return new ContainerStatus(
        was.name(),
        Optional.empty(),
        new ContainerState.Waiting("ContainerCreating"),
        Optional.of(Kubelet134Oddities.LOST),
        false,
        false,
        was.restartCount() + 1);
  }

  /** A new readiness worker publishes a failure before it has probed. */
  public static void publishesInitialReadiness(ExploredNode node) {
    publishesInitialValue(
        node,
        ProbeType.READINESS,
        (statuses, container) -> statuses.setContainerReadiness(container, false));
  }

  /** A new startup worker publishes "not started". Readiness follows only at the next sync. */
  static void publishesInitialStartup(ExploredNode node) {
    publishesInitialValue(
        node,
        ProbeType.STARTUP,
        (statuses, container) -> {
          statuses.setContainerStartup(container, false);
          node.wake(new WorkerStep(container.pod()));
        });
  }

  /** The last address of a stopped sandbox is in the pod cache alone, which a restart empties. */
  static void forgetsTheAddress(ExploredNode node) {
    node.decorators.replace(
        StatusStore.class,
        "addPod",
        (statuses, call, original) -> {
          statuses.addPod(withoutAddress(call.argument(0, Pod.class)));
          return null;
        });
    afterFirstSync(node, "first status", (statuses, pod) -> {});
  }

  /**
   * The worker is blocked in the first stop of a container, so no second one reaches the runtime.
   */
  public static void keepsTheFirstGracePeriod(ExploredNode node) {
    String name = "stops under way";
    Register<List<ContainerId>> stopping =
        node.kubelet.add(node.model.register(name, List.<ContainerId>of())).proxy();
    node.decorators.replace(
        ContainerRuntime.class,
        "beginStopContainer",
        (runtime, call, original) -> {
          ContainerId container = call.argument(0, ContainerId.class);
          if (stopping.get().contains(container)) {
            return false;
          }
          Object began = original.get();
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
      ExploredNode node, ProbeType type, BiConsumer<StatusStore, ContainerId> publish) {
    String name = "new " + type.name().toLowerCase(Locale.ROOT) + " workers";
    if (node.pods.stream()
        .flatMap(pod -> pod.spec().allContainers().stream())
        .noneMatch(container -> container.has(type))) {
      return;
    }
    Register<List<ContainerId>> owed =
        node.kubelet.add(node.model.register(name, List.<ContainerId>of())).proxy();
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
    node.decorators.replace(
        StatusStore.class,
        "probeTarget",
        (statuses, call, original) -> {
          PodUid pod = call.argument(0, PodUid.class);
          List<ContainerId> known = owed.get();
          ContainerId instance =
              known.isEmpty()
                  ? null
                  : statuses
                      .probeTarget(pod, call.argument(1, String.class))
                      .flatMap(ProbeTarget::instance)
                      .filter(known::contains)
                      .orElse(null);
          if (instance != null
              && owed.compareAndSet(known, Lists.without(known, instance::equals))) {
            publish.accept(statuses, instance);
            node.wake(new StatusWrite(pod));
            // Its first probe takes time, so it is a run of its own even where a probe is atomic.
            return statuses
                .probeTarget(pod, call.argument(1, String.class))
                .map(
                    target ->
                        new ProbeTarget(
                            target.podName(), target.container(), Optional.empty(), false, false));
          }
          return original.get();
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
      ExploredNode node, String name, BiConsumer<StatusStore, Pod> action) {
    Map<PodUid, Register<Boolean>> synced = new HashMap<>();
    for (Pod pod : node.pods) {
      synced.put(
          pod.uid(),
          node.kubelet.add(node.model.register(name + " of " + pod.uid(), false)).proxy());
    }
    node.decorators.replace(
        StatusStore.class,
        "setPodStatus",
        (statuses, call, original) -> {
          PodUid pod = call.argument(0, PodUid.class);
          Object changed = original.get();
          if (!requireNonNull(synced.get(pod)).compareAndSet(false, true)) {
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

  public static Pod withoutAddress(Pod pod) {
    PodStatus old = pod.status();
    return pod.withStatus(
        new PodStatus(
            old.phase(),
            old.reason(),
            old.conditions(),
            Optional.empty(),
            old.initContainerStatuses(),
            old.containerStatuses()));
  }
}

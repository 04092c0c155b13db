package dev.podrace.spec.release;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.Register;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.status.Observation;
import dev.podrace.model.status.StatusStore;
import dev.podrace.model.status.StoredStatus;
import dev.podrace.model.worker.BackOffs;
import dev.podrace.model.worker.StartError;
import dev.podrace.spec.world.ExploredNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Substitutes for what recordings of kubelet 1.34 show of a pod's end and of a new sandbox. */
final class Kubelet134Oddities {
  static final ContainerState.Terminated LOST =
      new ContainerState.Terminated(137, "ContainerStatusUnknown");

  private Kubelet134Oddities() {}

  /**
   * The writer lets a terminal phase out once no worker could have running containers, and does not
   * wait for the last status. Of a mirror pod it asks by the wrong UID, and so holds nothing back.
   */
  static void publishesTheEndEarly(ExploredNode node) {
    node.decorators.replace(
        StatusStore.class,
        "get",
        (statuses, call, original) ->
            statuses
                .get(call.argument(0, PodUid.class))
                .map(
                    stored -> {
                      Pod pod = stored.pod();
                      boolean early =
                          stored.progress() == StoredStatus.Progress.ACTIVE
                              && pod.status().phase().isTerminal()
                              && (pod.isStatic()
                                  || !node.workers.proxy().couldHaveRunningContainers(pod.uid()));
                      return early ? new StoredStatus(pod, StoredStatus.Progress.STOPPED) : stored;
                    }));
  }

  /**
   * A container shows why it waits for as long as the pod's policy would restart it. So it does
   * while the pod is stopped, unless for a deletion, and a dead sidecar never does under the policy
   * Never.
   */
  static void keepsWaitingReasons(ExploredNode node) {
    node.decorators.replace(BackOffs.class, "removePod", (backOffs, call, original) -> null);
    node.decorators.replace(
        StatusStore.class,
        "setPodStatus",
        (statuses, call, original) -> {
          PodUid pod = call.argument(0, PodUid.class);
          Observation seen = call.argument(1, Observation.class);
          if (seen.deleting()) {
            return original.get();
          }
          Map<String, StartError> errors = new TreeMap<>(node.backOffs.proxy().startErrors(pod));
          if (node.specOf(pod).restartPolicy() == RestartPolicy.NEVER) {
            errors
                .keySet()
                .removeIf(
                    name ->
                        seen.runtime().instancesOf(name).stream()
                            .anyMatch(each -> each.is(ContainerInfo.State.EXITED)));
          }
          return statuses.setPodStatus(
              pod, new Observation(seen.runtime(), seen.podIp(), errors, false, seen.ending()));
        });
  }

  /** After a restart, a pod that admission refused gets a worker and a status like any other. */
  static void reportsOnRefusedPods(ExploredNode node) {
    if (node.capacity.equals(Resources.UNLIMITED)) {
      return;
    }
    ContainerStatus any =
        new ContainerStatus("", Optional.empty(), LOST, Optional.empty(), false, false, 0);
    node.decorators.replace(
        StatusStore.class,
        "setPodStatus",
        (statuses, call, original) -> {
          statuses
              .get(call.argument(0, PodUid.class))
              .map(StoredStatus::pod)
              .filter(
                  pod ->
                      pod.status().phase().isTerminal()
                          && pod.status().containerStatuses().isEmpty())
              .ifPresent(
                  pod ->
                      statuses.addPod(
                          pod.withStatus(
                              new PodStatus(
                                  pod.status().phase(),
                                  pod.status().reason(),
                                  List.of(),
                                  Optional.empty(),
                                  List.of(),
                                  List.of(any)))));
          return original.get();
        });
  }

  /**
   * The last status gives up on the first init container even if it never ran. Whether it gives up
   * on the app containers goes by the worker's copy of the pod, whose status may be old.
   */
  static void finalisesByAnOldCopy(ExploredNode node) {
    Map<PodUid, Register<Boolean>> initialized = new HashMap<>();
    for (Pod pod : Lists.without(node.pods, each -> each.spec().initContainers().isEmpty())) {
      Register<Boolean> copy = node.model.register("copy of " + pod.uid(), false).proxy();
      initialized.put(pod.uid(), copy);
      node.model
          .actor(
              "refresh " + pod.uid(),
              () ->
                  node.api
                      .proxy()
                      .getPod(pod.name())
                      .filter(now -> now.mirrorOf().orElse(now.uid()).equals(pod.uid()))
                      .ifPresent(now -> copy.set(hasInitialized(now))))
          .periodic()
          .atomic();
    }
    node.decorators.replace(
        StatusStore.class,
        "terminatePod",
        (statuses, call, original) -> {
          PodUid uid = call.argument(0, PodUid.class);
          Register<Boolean> copy = initialized.get(uid);
          Pod pod =
              copy == null || !call.argument(1, Boolean.class)
                  ? null
                  : statuses.get(uid).map(StoredStatus::pod).orElse(null);
          if (copy == null || pod == null) {
            return original.get();
          }
          statuses.addPod(pod.withStatus(finalised(pod.status(), copy.get())));
          statuses.terminatePod(uid, false);
          return true;
        });
  }

  /**
   * A new sandbox begins with no init container's record, and so all but the first count from 0.
   */
  static void purgesInitContainers(ExploredNode node) {
    Map<PodUid, Register<Boolean>> firstWasKnown = new HashMap<>();
    node.pods.stream()
        .filter(pod -> !pod.spec().initContainers().isEmpty())
        .forEach(
            pod ->
                firstWasKnown.put(
                    pod.uid(),
                    node.kubelet.add(node.model.register("purge of " + pod.uid(), false)).proxy()));
    node.decorators.replace(
        ContainerRuntime.class,
        "runPodSandbox",
        (runtime, call, original) -> {
          Pod pod = call.argument(0, Pod.class);
          Register<Boolean> known = firstWasKnown.get(pod.uid());
          if (known != null) {
            List<String> inits = pod.spec().initContainers().stream().map(Container::name).toList();
            List<ContainerInfo> old =
                Lists.without(
                    runtime.listContainers(pod.uid()), each -> !inits.contains(each.name()));
            known.set(old.stream().anyMatch(each -> each.name().equals(inits.get(0))));
            old.forEach(each -> runtime.removeContainer(each.id()));
          }
          return original.get();
        });
    node.decorators.replace(
        ContainerRuntime.class,
        "createContainer",
        (runtime, call, original) -> {
          SandboxId sandbox = call.argument(0, SandboxId.class);
          Container container = call.argument(1, Container.class);
          int index = node.specOf(sandbox.pod()).initContainers().indexOf(container);
          boolean forgotten =
              index >= 0
                  && call.argument(2, Integer.class) > 0
                  && runtime.listContainers(sandbox.pod()).stream()
                      .noneMatch(each -> each.name().equals(container.name()))
                  && !(index == 0 && requireNonNull(firstWasKnown.get(sandbox.pod())).get());
          if (!forgotten) {
            return original.get();
          }
          forgetRestarts(node.statuses.proxy(), sandbox.pod(), container.name());
          return runtime.createContainer(sandbox, container, 0);
        });
  }

  /** The shipped status would keep the higher count. */
  private static void forgetRestarts(StatusStore statuses, PodUid uid, String container) {
    statuses
        .get(uid)
        .map(StoredStatus::pod)
        .ifPresent(
            pod ->
                statuses.addPod(
                    pod.withStatus(
                        pod.status()
                            .mapContainers(
                                each ->
                                    each.name().equals(container)
                                        ? new ContainerStatus(
                                            container,
                                            each.id(),
                                            each.state(),
                                            each.lastState(),
                                            each.started(),
                                            each.ready(),
                                            0)
                                        : each))));
  }

  private static boolean hasInitialized(Pod pod) {
    Container last = pod.spec().initContainers().get(pod.spec().initContainers().size() - 1);
    return pod.status().containerStatuses().stream().anyMatch(Kubelet134Oddities::wasTried)
        || pod.status()
            .container(last.name())
            .filter(each -> last.sidecar() ? each.started() : each.hasSucceeded())
            .isPresent();
  }

  private static PodStatus finalised(PodStatus status, boolean initialized) {
    List<ContainerStatus> inits = status.initContainerStatuses();
    int furthest = Lists.last(inits, Kubelet134Oddities::wasTried).map(inits::indexOf).orElse(0);
    PodStatus ended =
        status.mapContainers(
            each -> {
              boolean reached =
                  inits.contains(each)
                      ? inits.indexOf(each) <= furthest
                      : initialized || wasTried(each);
              return reached && !each.isTerminated()
                  ? new ContainerStatus(
                      each.name(),
                      each.id(),
                      LOST,
                      each.lastState(),
                      false,
                      false,
                      each.restartCount())
                  : each;
            });
    return ended.phase().isTerminal() ? ended : ended.withPhase(PodPhase.FAILED, "");
  }

  private static boolean wasTried(ContainerStatus container) {
    return !(container.state() instanceof ContainerState.Waiting)
        || container.lastState().isPresent();
  }
}

package dev.podrace.spec.release;

import dev.podrace.explorer.Register;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.status.Observation;
import dev.podrace.model.status.StatusStore;
import dev.podrace.model.status.StoredStatus;
import dev.podrace.model.worker.BackOffs;
import dev.podrace.model.worker.PodWorkers;
import dev.podrace.model.worker.StartError;
import dev.podrace.spec.world.SubstitutedNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/** Substitutes for what recordings of kubelet 1.34 show of a pod's end and of a new sandbox. */
final class Kubelet134Oddities {
  static final ContainerState.Terminated LOST =
      new ContainerState.Terminated(137, "ContainerStatusUnknown");

  private Kubelet134Oddities() {}

  /**
   * The writer lets a terminal phase out once no worker could have running containers, and does not
   * wait for the last status.
   */
  static void publishesTheEndEarly(SubstitutedNode node) {
    node.seams()
        .replace(
            StatusStore::get,
            (statuses, uid) ->
                statuses
                    .get(uid)
                    .map(
                        stored ->
                            !letOut(stored).equals(stored)
                                    && !node.seams()
                                        .shipped(PodWorkers.class)
                                        .couldHaveRunningContainers(uid)
                                ? letOut(stored)
                                : stored));
  }

  /** Returns the status with its terminal phase, if it has one, no longer held back. */
  static StoredStatus letOut(StoredStatus stored) {
    return stored.progress() == StoredStatus.Progress.ACTIVE
            && stored.pod().status().phase().isTerminal()
        ? new StoredStatus(stored.pod(), StoredStatus.Progress.STOPPED)
        : stored;
  }

  /**
   * A container shows why it waits for as long as the pod's policy would restart it. So it does
   * while the pod is stopped, unless for a deletion, and a dead sidecar never does under the policy
   * Never.
   */
  static void keepsWaitingReasons(SubstitutedNode node) {
    node.seams().replaceVoid(BackOffs::removePod, (backOffs, uid) -> {});
    node.seams()
        .replace(
            StatusStore::setPodStatus,
            (statuses, pod, seen) -> {
              if (seen.deleting()) {
                return statuses.setPodStatus(pod, seen);
              }
              Map<String, StartError> errors =
                  new TreeMap<>(node.seams().shipped(BackOffs.class).startErrors(pod));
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
  static void reportsOnRefusedPods(SubstitutedNode node) {
    if (!node.mayRefusePods()) {
      return;
    }
    ContainerStatus any =
        new ContainerStatus("", Optional.empty(), LOST, Optional.empty(), false, false, 0);
    node.seams()
        .replace(
            StatusStore::setPodStatus,
            (statuses, uid, seen) -> {
              statuses
                  .get(uid)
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
              return statuses.setPodStatus(uid, seen);
            });
  }

  /**
   * The last status gives up on the first init container even if it never ran. Whether it gives up
   * on the app containers goes by the worker's copy of the pod, whose status may be old. It does so
   * for a static pod too, which keeps its phase.
   */
  static void finalisesByAnOldCopy(SubstitutedNode node) {
    Predicate<PodUid> initialized =
        node.laggingFact("copy", Kubelet134Oddities::hasInit, Kubelet134Oddities::hasInitialized);
    node.seams()
        .replace(
            StatusStore::terminatePod,
            (statuses, uid, forGood) -> {
              Pod pod =
                  !forGood || hasInit(node.specOf(uid))
                      ? statuses.get(uid).map(StoredStatus::pod).orElse(null)
                      : null;
              if (pod == null) {
                return statuses.terminatePod(uid, forGood);
              }
              PodStatus ended =
                  finalised(pod.status(), !hasInit(node.specOf(uid)) || initialized.test(uid));
              statuses.addPod(
                  pod.withStatus(
                      ended.phase().isTerminal() || !forGood
                          ? ended
                          : ended.withPhase(PodPhase.FAILED, "")));
              statuses.terminatePod(uid, false);
              return true;
            });
  }

  /**
   * A new sandbox begins with no init container's record, and so all but the first count from 0.
   */
  static void purgesInitContainers(SubstitutedNode node) {
    Function<PodUid, Register<Boolean>> firstWasKnown = node.memoryOfPods("purge", false);
    node.seams()
        .replace(
            ContainerRuntime::runPodSandbox,
            (runtime, pod, attempt) -> {
              if (hasInit(pod.spec())) {
                List<String> inits =
                    pod.spec().initContainers().stream().map(Container::name).toList();
                List<ContainerInfo> old =
                    Lists.without(
                        runtime.listContainers(pod.uid()), each -> !inits.contains(each.name()));
                firstWasKnown
                    .apply(pod.uid())
                    .set(old.stream().anyMatch(each -> each.name().equals(inits.get(0))));
                old.forEach(each -> runtime.removeContainer(each.id()));
              }
              return runtime.runPodSandbox(pod, attempt);
            });
    node.seams()
        .replace(
            ContainerRuntime::createContainer,
            (runtime, sandbox, container, attempt) -> {
              int index = node.specOf(sandbox.pod()).initContainers().indexOf(container);
              boolean forgotten =
                  index >= 0
                      && attempt > 0
                      && runtime.listContainers(sandbox.pod()).stream()
                          .noneMatch(each -> each.name().equals(container.name()))
                      && !(index == 0 && firstWasKnown.apply(sandbox.pod()).get());
              if (!forgotten) {
                return runtime.createContainer(sandbox, container, attempt);
              }
              forgetRestarts(
                  node.seams().shipped(StatusStore.class), sandbox.pod(), container.name());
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

  /**
   * Only an app container that shows as running or exited proves initialisation. A last state does
   * not.
   */
  static void takesInitializedBack(SubstitutedNode node) {
    if (!node.mayHave(Kubelet134Oddities::hasInit)) {
      return;
    }
    Shown.change(
        node,
        pod -> {
          PodStatus status = pod.status();
          boolean proven =
              status.containerStatuses().stream()
                      .anyMatch(
                          app ->
                              app.isRunning() || (app.isTerminated() && !app.state().equals(LOST)))
                  || pod.spec().initContainers().stream()
                      .allMatch(
                          init ->
                              status
                                  .container(init.name())
                                  .filter(
                                      each -> init.sidecar() ? each.started() : each.hasSucceeded())
                                  .isPresent());
          return proven
                  || status.containerStatuses().stream().allMatch(app -> app.lastState().isEmpty())
              ? pod
              : pod.withStatus(
                  status.withConditions(
                      Lists.replace(
                          status.conditions(),
                          each -> each.type().equals(PodCondition.INITIALIZED),
                          each ->
                              new PodCondition(each.type(), false, "ContainersNotInitialized"))));
        });
  }

  private static boolean hasInit(PodSpec spec) {
    return !spec.initContainers().isEmpty();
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
    return status.mapContainers(
        each -> {
          boolean reached =
              inits.contains(each)
                  ? inits.indexOf(each) <= furthest
                  : initialized || wasTried(each);
          return reached && !each.isTerminated()
              ? new ContainerStatus(
                  each.name(), each.id(), LOST, each.lastState(), false, false, each.restartCount())
              : each;
        });
  }

  static boolean wasTried(ContainerStatus container) {
    return !(container.state() instanceof ContainerState.Waiting)
        || container.lastState().isPresent();
  }
}

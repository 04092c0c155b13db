package dev.podrace.spec.world;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.State;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.decision.Disruptions;
import dev.podrace.model.memory.EngineState.Instance;
import dev.podrace.model.memory.HookRun;
import dev.podrace.model.memory.VolumeHost;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Kill;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.VolumeMount;
import dev.podrace.model.worker.PodWorker;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Questions that several rules ask of a state. */
public record Facts(ExploredNode node, State state) {
  public List<Pod> inApi() {
    return state.get(node.api).list();
  }

  /** Returns the UID under which the runtime knows the pod of an API object. */
  public static PodUid runtimeUid(Pod inApi) {
    return inApi.mirrorOf().orElse(inApi.uid());
  }

  /** Returns the object that a patch or a delete names, if it is there. */
  public Optional<Pod> targetOf(Call call) {
    return state
        .get(node.api)
        .get(call.argument(0, PodName.class))
        .filter(pod -> pod.uid().equals(call.argument(1, PodUid.class)));
  }

  /** Returns the pods that a source holds, whether or not they are being deleted. */
  public List<Pod> configured() {
    return Lists.concat(
        Lists.without(inApi(), pod -> pod.mirrorOf().isPresent()),
        List.copyOf(state.get(node.manifests).values()));
  }

  /**
   * Returns the pod that a call on the runtime, the network, the images or the volumes is about.
   */
  public static PodUid podOf(Call call) {
    Object subject = call.arguments().get(0);
    if (subject instanceof Pod pod) {
      return pod.uid();
    }
    if (subject instanceof ContainerId container) {
      return container.pod();
    }
    return subject instanceof SandboxId sandbox ? sandbox.pod() : (PodUid) subject;
  }

  public Optional<PodWorker> workerOf(PodUid pod) {
    return Optional.ofNullable(state.get(node.workers).get(pod));
  }

  /**
   * Returns the status that the pod's worker last computed, which is what it knew of the runtime.
   */
  public PodStatus knownStatus(PodUid pod) {
    return Optional.ofNullable(state.get(node.statuses).get(pod))
        .map(stored -> stored.pod().status())
        .orElse(PodStatus.UNREPORTED);
  }

  /** Says whether a postStart hook that never ends holds the pod up, as it may until a deletion. */
  public boolean isHeldByHook(Pod inApi) {
    return inApi.spec().allContainers().stream().anyMatch(each -> each.has(HookType.POST_START))
        && !inApi.isDeleting()
        && containersOf(runtimeUid(inApi)).stream()
            .flatMap(each -> each.hook(HookType.POST_START).stream())
            .anyMatch(HookRun::hangs);
  }

  public List<Instance> containersOf(PodUid pod) {
    return state.get(node.engine).of(pod).containers();
  }

  public boolean runsAnything(PodUid pod) {
    return containersOf(pod).stream().anyMatch(Instance::isRunning);
  }

  public Optional<Instance> newest(PodUid pod, String container) {
    return Lists.last(containersOf(pod), each -> each.info().name().equals(container));
  }

  /** Returns the pod's containers with those that others have removed, oldest first. */
  public List<ContainerRecord> everOf(PodUid pod) {
    List<ContainerRecord> present = containersOf(pod).stream().map(Instance::record).toList();
    List<ContainerRecord> gone =
        Lists.without(state.get(node.removed).containers(), each -> !each.id().pod().equals(pod));
    // An id is a sandbox's serial and then the instance's, and no budget takes either to 10.
    return gone.isEmpty()
        ? present
        : Lists.concat(present, gone).stream()
            .sorted(Comparator.comparing(each -> each.id().value()))
            .toList();
  }

  public Optional<ContainerRecord> latestEver(PodUid pod, String container) {
    return Lists.last(everOf(pod), each -> each.info().name().equals(container));
  }

  /** Says whether all the volumes of the pod are there for its containers to use. */
  public boolean isMounted(PodUid pod) {
    StagedVolumes staged = node.staged;
    return staged == null
        ? state.get(node.volumes).get(pod) == VolumeHost.Mount.MOUNTED
        : node.specOf(pod).volumes().stream()
            .allMatch(
                volume ->
                    state
                        .get(staged.driver)
                        .containsAll(
                            List.of(
                                VolumeMount.staged(volume), VolumeMount.published(volume, pod))));
  }

  public Set<PodUid> podsWithMounts() {
    StagedVolumes staged = node.staged;
    return staged == null
        ? state.get(node.volumes).keySet()
        : state.get(staged.driver).stream()
            .flatMap(mount -> mount.pod().stream())
            .collect(Collectors.toSet());
  }

  public boolean isRunning(SandboxId sandbox) {
    return state
        .get(node.engine)
        .sandbox(sandbox)
        .filter(found -> found.info().ready())
        .isPresent();
  }

  public boolean holdsAddress(PodUid pod) {
    return state.get(node.network).held().keySet().stream()
        .anyMatch(sandbox -> sandbox.pod().equals(pod));
  }

  /** Says whether the container has exited, and its restart policy leaves it so. */
  public boolean isOver(PodUid pod, Container container) {
    return latestEver(pod, container.name())
            .filter(record -> record.is(ContainerInfo.State.EXITED))
            .filter(record -> isFinal(node.specOf(pod), container.name(), record.exitCode()))
            .isPresent()
        || isLost(pod, container);
  }

  /** Says whether someone removed the only run that it may have, and the kubelet missed its end. */
  private boolean isLost(PodUid pod, Container container) {
    return isFinal(node.specOf(pod), container.name(), 137)
        && latestEver(pod, container.name())
            .filter(last -> state.get(node.removed).has(last.id()))
            .isPresent()
        && Optional.ofNullable(state.get(node.statuses).get(pod))
            .flatMap(stored -> stored.pod().status().container(container.name()))
            .filter(shown -> shown.isTerminated() && !shown.hasSucceeded())
            .isPresent();
  }

  /** Stated apart from the model's own decision, so that a mistake there shows. */
  private static boolean isFinal(RestartPolicy policy, int exitCode) {
    return switch (policy) {
      case ALWAYS -> false;
      case ON_FAILURE -> exitCode == 0;
      case NEVER -> true;
    };
  }

  /** Says whether the spec leaves a container that is no sidecar stopped after this exit. */
  public static boolean isFinal(PodSpec spec, String container, int exitCode) {
    if (spec.allContainers().stream().noneMatch(each -> each.name().equals(container))) {
      return true;
    }
    return spec.container(container)
        .orElseThrow()
        .restartRules()
        .map(
            own ->
                isFinal(own.policy(), exitCode)
                    && own.rules().stream()
                        .allMatch(rule -> rule.codes().contains(exitCode) != rule.in()))
        .orElse(isFinal(spec.restartPolicy(), exitCode));
  }

  /** Says whether the container may run only once, however it ends. */
  public static boolean runsOnce(PodSpec spec, String container) {
    return !spec.container(container).orElseThrow().sidecar()
        && IntStream.range(0, 256).allMatch(code -> isFinal(spec, container, code));
  }

  /** Says whether the pod is gated, fits no node, or was deleted before it got one. */
  public boolean awaitsANode(Pod pod) {
    return node.lanes.containsKey("bind " + pod.uid())
        && pod.status().phase() == PodPhase.PENDING
        && pod.status().containerStatuses().isEmpty()
        && !pod.status().isTrue(PodCondition.SCHEDULED)
        && (pod.isDeleting() || pod.status().condition(PodCondition.SCHEDULED).isPresent());
  }

  /** Says whether the control plane has failed the pod, with no regard to its containers. */
  public static boolean isCollected(Pod inApi) {
    return inApi.status().conditions().contains(Disruptions.COLLECTED);
  }

  /** Returns why the kubelet itself is ending the pod, if it is. */
  public Optional<Kill> killOf(PodUid pod) {
    return workerOf(pod).flatMap(PodWorker::kill);
  }

  /** The explorer has no clock, so the deadline has passed when its timer says so. */
  public boolean isPastDeadline(PodUid pod) {
    return (node.specOf(pod).activeDeadline().isPresent()
            || configured().stream()
                .anyMatch(now -> now.uid().equals(pod) && now.spec().activeDeadline().isPresent()))
        && Optional.ofNullable(state.get(node.workers).get(pod))
            .filter(PodWorker::pastDeadline)
            .isPresent();
  }

  /**
   * Says whether the pod's spec now has another image, or requests that take a restart, than this
   * instance.
   */
  public boolean hasOutdatedImage(Instance instance) {
    return configured().stream()
        .filter(pod -> pod.uid().equals(instance.info().id().pod()))
        .flatMap(pod -> pod.spec().container(instance.info().name()).stream())
        .anyMatch(
            wanted ->
                !wanted.image().equals(instance.record().image())
                    || (wanted.restartsOnResize()
                        && !instance.record().requests().equals(Optional.of(wanted.requests()))));
  }

  /** Says whether the pod has done all that its restart policy lets it do. */
  public boolean hasRunItsCourse(PodUid pod) {
    PodSpec spec = node.specOf(pod);
    boolean initFailed =
        spec.initContainers().stream()
            .filter(init -> !init.sidecar() && isOver(pod, init))
            .anyMatch(
                init ->
                    isLost(pod, init)
                        || latestEver(pod, init.name()).orElseThrow().exitCode() != 0);
    return initFailed || spec.containers().stream().allMatch(app -> isOver(pod, app));
  }

  public static <T> boolean areDistinct(List<T> items) {
    return Set.copyOf(items).size() == items.size();
  }
}

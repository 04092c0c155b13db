package dev.podrace.spec.node;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.State;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.memory.EngineState.Instance;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.worker.PodWorker;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Questions that several rules ask of a state. */
record Facts(ExploredNode node, State state) {
  List<Pod> inApi() {
    return state.get(node.api).list();
  }

  /** Returns the UID under which the runtime knows the pod of an API object. */
  static PodUid runtimeUid(Pod inApi) {
    return inApi.mirrorOf().orElse(inApi.uid());
  }

  /** Returns the object that a patch or a delete names, if it is there. */
  Optional<Pod> targetOf(Call call) {
    return state
        .get(node.api)
        .get(call.argument(0, PodName.class))
        .filter(pod -> pod.uid().equals(call.argument(1, PodUid.class)));
  }

  /** Returns the pods that a source holds, whether or not they are being deleted. */
  List<Pod> configured() {
    return Lists.concat(
        Lists.without(inApi(), pod -> pod.mirrorOf().isPresent()),
        List.copyOf(state.get(node.manifests).values()));
  }

  List<Instance> containersOf(PodUid pod) {
    return state.get(node.engine).of(pod).containers();
  }

  boolean runsAnything(PodUid pod) {
    return containersOf(pod).stream().anyMatch(Instance::isRunning);
  }

  Optional<Instance> newest(PodUid pod, String container) {
    return Lists.last(containersOf(pod), each -> each.info().name().equals(container));
  }

  boolean isRunning(SandboxId sandbox) {
    return state
        .get(node.engine)
        .sandbox(sandbox)
        .filter(found -> found.info().ready())
        .isPresent();
  }

  boolean holdsAddress(PodUid pod) {
    return state.get(node.network).held().keySet().stream()
        .anyMatch(sandbox -> sandbox.pod().equals(pod));
  }

  /** Says whether the container has exited, and its restart policy leaves it so. */
  boolean isOver(PodUid pod, Container container) {
    return newest(pod, container.name())
        .map(Instance::record)
        .filter(record -> record.is(ContainerInfo.State.EXITED))
        .filter(record -> isFinal(node.specOf(pod).restartPolicy(), record.exitCode()))
        .isPresent();
  }

  /** Stated apart from the model's own decision, so that a mistake there shows. */
  static boolean isFinal(RestartPolicy policy, int exitCode) {
    return switch (policy) {
      case ALWAYS -> false;
      case ON_FAILURE -> exitCode == 0;
      case NEVER -> true;
    };
  }

  /** The explorer has no clock, so the deadline has passed when its timer says so. */
  boolean isPastDeadline(PodUid pod) {
    return node.specOf(pod).activeDeadline().isPresent()
        && Optional.ofNullable(state.get(node.workers).get(pod))
            .filter(PodWorker::pastDeadline)
            .isPresent();
  }

  /** Says whether the pod has done all that its restart policy lets it do. */
  boolean hasRunItsCourse(PodUid pod) {
    PodSpec spec = node.specOf(pod);
    boolean initFailed =
        spec.initContainers().stream()
            .filter(init -> !init.sidecar() && isOver(pod, init))
            .anyMatch(init -> newest(pod, init.name()).orElseThrow().record().exitCode() != 0);
    return initFailed || spec.containers().stream().allMatch(app -> isOver(pod, app));
  }

  static <T> boolean areDistinct(List<T> items) {
    return Set.copyOf(items).size() == items.size();
  }
}

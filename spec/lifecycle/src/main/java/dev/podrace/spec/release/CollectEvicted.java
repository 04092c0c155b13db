package dev.podrace.spec.release;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.driver.Pass;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.loop.KubeletParts;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.PortException;
import dev.podrace.model.status.StatusStore;
import dev.podrace.spec.world.SubstitutedNode;
import java.util.List;

/**
 * A real kubelet removes all of an evicted pod's containers as soon as they are dead. If that comes
 * before its worker has looked, they are reported as lost.
 */
@Pass(name = "evicted containers' removal", role = Pass.Role.TIMER)
public record CollectEvicted(PodUid uid) implements Stage<KubeletParts> {
  static void addTo(SubstitutedNode node) {
    node.seams()
        .replaceVoid(
            ContainerRuntime::stopPodSandbox,
            (runtime, sandbox) -> {
              runtime.stopPodSandbox(sandbox);
              if (isEvicted(node.seams().shipped(StatusStore.class), sandbox.pod())) {
                node.wake(new CollectEvicted(sandbox.pod()));
              }
            });
  }

  private static boolean isEvicted(StatusStore statuses, PodUid uid) {
    return statuses
        .get(uid)
        .map(stored -> stored.pod().status().reason())
        .filter(
            List.of(PodEvent.Reason.EVICTED.apiName(), PodEvent.Reason.PREEMPTING.apiName())
                ::contains)
        .isPresent();
  }

  @Override
  public Stage<KubeletParts> run(KubeletParts kubelet) {
    ContainerRuntime runtime = kubelet.ports().runtime();
    try {
      Lists.without(runtime.listContainers(uid), each -> each.state() != ContainerInfo.State.EXITED)
          .forEach(each -> runtime.removeContainer(each.id()));
    } catch (PortException e) {
      // They go with the pod.
    }
    return Stage.done();
  }
}

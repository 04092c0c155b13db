package dev.podrace.model.loop;

import dev.podrace.model.driver.Stage;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.PortException;
import java.util.List;

/** Gives running containers the requests that their pod has been granted, and goes on. */
public record ResizeContainers(Pod pod, List<ContainerRecord> containers, Stage<KubeletParts> next)
    implements Stage<KubeletParts> {
  Stage<KubeletParts> orNext() {
    return containers.isEmpty() ? next : this;
  }

  @Override
  public Stage<KubeletParts> run(KubeletParts kubelet) {
    try {
      for (ContainerRecord each : containers) {
        kubelet
            .runtime()
            .updateContainerResources(
                each.id(), pod.spec().container(each.info().name()).orElseThrow().requests());
      }
    } catch (PortException e) {
      kubelet.event(pod, PodEvent.Reason.FAILED_SYNC, e.getMessage());
      kubelet.cache().invalidate(pod.uid());
      return next instanceof EndOfStep
          ? new EndOfStep(pod.uid(), EndOfStep.Then.RETRY_LATER)
          : retrying(kubelet);
    }
    kubelet.event(pod, PodEvent.Reason.RESIZE_COMPLETED, "Pod resize completed");
    // No listing shows a resize, so only a step of its own would report it.
    kubelet.cache().invalidate(pod.uid());
    kubelet.wakeWorker(pod.uid());
    return next;
  }

  private Stage<KubeletParts> retrying(KubeletParts kubelet) {
    EndOfStep.retryLater(kubelet, pod.uid());
    return next;
  }
}

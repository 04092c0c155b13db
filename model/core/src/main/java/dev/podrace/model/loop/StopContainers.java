package dev.podrace.model.loop;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.decision.TerminationOrder;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.PortException;
import java.time.Duration;
import java.util.List;

/** Begins to stop the containers, and ends the run. The relist wakes the worker as they exit. */
record StopContainers(Pod pod, List<ContainerInfo> containers, Duration grace)
    implements Stage<KubeletParts> {
  @Override
  public Stage<KubeletParts> run(KubeletParts kubelet) {
    if (containers.isEmpty()) {
      return Stage.done();
    }
    ContainerInfo container = containers.get(0);
    try {
      if (kubelet
          .runtime()
          .beginStopContainer(container.id(), TerminationOrder.stopTimeout(grace))) {
        kubelet.event(
            pod,
            container.name(),
            PodEvent.Reason.KILLING,
            "Stopping container " + container.name());
      }
    } catch (PortException e) {
      kubelet.event(pod, PodEvent.Reason.FAILED_KILL_POD, e.getMessage());
      EndOfStep.retryLater(kubelet, pod.uid());
    }
    return new StopContainers(pod, Lists.rest(containers), grace);
  }
}

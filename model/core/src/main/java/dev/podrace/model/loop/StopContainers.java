package dev.podrace.model.loop;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.decision.TerminationOrder;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.HookResult;
import dev.podrace.model.port.PortException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Begins to stop the containers, each after its preStop hook, and ends the run. The worker is woken
 * as hooks end and containers exit.
 */
record StopContainers(Pod pod, List<ContainerInfo> containers, Duration grace)
    implements Stage<KubeletParts> {
  private static final HookResult NO_HOOK = new HookResult(true, Duration.ZERO);

  @Override
  public Stage<KubeletParts> run(KubeletParts kubelet) {
    if (containers.isEmpty()) {
      return Stage.done();
    }
    ContainerInfo container = containers.get(0);
    preStop(kubelet, container).ifPresent(hook -> signal(kubelet, container, hook));
    return new StopContainers(pod, Lists.rest(containers), grace);
  }

  private Optional<HookResult> preStop(KubeletParts kubelet, ContainerInfo container) {
    boolean hooked =
        pod.spec()
            .container(container.name())
            .filter(spec -> spec.has(HookType.PRE_STOP))
            .isPresent();
    return hooked && !grace.isZero()
        ? kubelet.runHook(container.id(), HookType.PRE_STOP, Optional.of(grace))
        : Optional.of(NO_HOOK);
  }

  private void signal(KubeletParts kubelet, ContainerInfo container, HookResult hook) {
    String name = container.name();
    try {
      if (kubelet
          .runtime()
          .beginStopContainer(
              container.id(), TerminationOrder.stopTimeout(grace.minus(hook.took())))) {
        kubelet.event(pod, name, PodEvent.Reason.KILLING, "Stopping container " + name);
        if (!hook.succeeded()) {
          kubelet.event(pod, name, PodEvent.Reason.FAILED_PRE_STOP_HOOK, "PreStopHook failed");
        }
      }
    } catch (PortException e) {
      kubelet.event(pod, PodEvent.Reason.FAILED_KILL_POD, e.getMessage());
      EndOfStep.retryLater(kubelet, pod.uid());
    }
  }
}

package dev.podrace.model.loop;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.HookResult;
import dev.podrace.model.worker.PodWorker;
import dev.podrace.model.worker.SyncActions;
import java.util.List;
import java.util.Optional;

/**
 * Looks for running containers whose postStart hook may not have ended well, because the kubelet
 * restarted or the call that started them seemed to fail. A container is reported as running only
 * after its hook, so the stored status is the record of which hooks are done.
 */
public record OwedHooks(PodWorker worker, RuntimeStatus runtime) implements Stage<KubeletParts> {
  static Stage<KubeletParts> before(PodWorker worker, RuntimeStatus runtime) {
    OwedHooks check = new OwedHooks(worker, runtime);
    return worker.suspended().isEmpty() && !check.hooked().isEmpty() ? check : check.noneOwed();
  }

  @Override
  public Stage<KubeletParts> run(KubeletParts kubelet) {
    Pod pod = worker.pod();
    PodStatus stored = kubelet.statuses().get(pod.uid()).orElseThrow().pod().status();
    List<ContainerInfo> unconfirmed = Lists.without(hooked(), each -> showsRunning(stored, each));
    if (worker.state() == PodWorker.State.TERMINATING) {
      // A termination waits for no postStart hook, so these never get to count as started.
      return new SyncTerminatingPod(worker, runtime, runtime.asNotStarted(unconfirmed));
    }
    for (ContainerInfo container : unconfirmed) {
      if (kubelet
          .runHook(container.id(), HookType.POST_START, Optional.empty())
          .filter(HookResult::succeeded)
          .isEmpty()) {
        SyncActions rest = SyncActions.afterHookOf(container, List.of());
        kubelet.workers().suspend(pod.uid(), Optional.of(rest));
        return new WorkerStep(pod.uid());
      }
    }
    return noneOwed();
  }

  /** Returns what the worker does if no hook is owed. */
  public Stage<KubeletParts> noneOwed() {
    return worker.state() == PodWorker.State.SYNC
        ? SyncPod.begin(worker, runtime)
        : new SyncTerminatingPod(worker, runtime, runtime);
  }

  private List<ContainerInfo> hooked() {
    PodSpec spec = worker.pod().spec();
    return runtime.containers().stream()
        .filter(each -> each.is(ContainerInfo.State.RUNNING))
        .map(ContainerRecord::info)
        .filter(
            each ->
                spec.container(each.name()).filter(it -> it.has(HookType.POST_START)).isPresent())
        .toList();
  }

  private static boolean showsRunning(PodStatus status, ContainerInfo container) {
    return status
        .container(container.name())
        .filter(shown -> shown.isRunning() && shown.id().equals(Optional.of(container.id())))
        .isPresent();
  }
}

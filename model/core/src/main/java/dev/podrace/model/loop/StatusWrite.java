package dev.podrace.model.loop;

import dev.podrace.model.driver.Pass;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException;
import dev.podrace.model.status.StoredStatus;
import java.time.Duration;

/**
 * Brings one pod's status in the API up to date: get, patch, and at the end delete. A pod has one
 * writer, which sends the latest status, so statuses may be skipped but never go back.
 */
@Pass(name = "status writer", role = Pass.Role.STATUS_WRITER)
public record StatusWrite(PodUid uid) implements Stage<KubeletParts> {
  @Override
  public Stage<KubeletParts> run(KubeletParts kubelet) {
    StoredStatus stored = kubelet.statuses().get(uid).orElse(null);
    if (stored == null || stored.pod().status().equals(PodStatus.UNREPORTED)) {
      return Stage.done();
    }
    Pod target;
    try {
      target = kubelet.ports().api().getPod(stored.pod().name()).orElse(null);
    } catch (PortException e) {
      return new Retry(this);
    }
    if (target == null || !target.mirrorOf().orElse(target.uid()).equals(uid)) {
      return Stage.done();
    }
    boolean mirror = target.mirrorOf().isPresent();
    if (mirror && target.status().phase().isTerminal() && isAlive(stored.pod().status())) {
      // The pod has begun again. A terminal phase is final, so this life needs a new mirror pod.
      return new Delete(this, target.name(), target.uid());
    }
    PodStatus patch = stored.patchFor(target.status()).orElse(null);
    boolean mayDelete = !mirror && stored.progress() == StoredStatus.Progress.FINISHED;
    return patch == null
        ? after(target, mayDelete)
        : new Patch(this, target.name(), target.uid(), patch, mayDelete);
  }

  private static boolean isAlive(PodStatus status) {
    return !status.phase().isTerminal()
        || status.allContainerStatuses().stream().anyMatch(ContainerStatus::isRunning);
  }

  private Stage<KubeletParts> after(Pod inApi, boolean mayDelete) {
    return mayDelete && inApi.isDeleting() && inApi.status().phase().isTerminal()
        ? new Delete(this, inApi.name(), inApi.uid())
        : Stage.done();
  }

  /** The UID goes with the request: the pod that was read may have a namesake by now. */
  private record Patch(
      StatusWrite write, PodName name, PodUid target, PodStatus status, boolean mayDelete)
      implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      try {
        return write.after(kubelet.ports().api().patchStatus(name, target, status), mayDelete);
      } catch (PortException e) {
        return write.afterFailure(e);
      }
    }
  }

  private record Delete(StatusWrite write, PodName name, PodUid target)
      implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      try {
        kubelet.ports().api().deletePod(name, target, Duration.ZERO);
        return Stage.done();
      } catch (PortException e) {
        return write.afterFailure(e);
      }
    }
  }

  private Stage<KubeletParts> afterFailure(PortException failure) {
    return failure.kind() == PortException.Kind.NOT_FOUND ? Stage.done() : new Retry(this);
  }

  private record Retry(StatusWrite write) implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      kubelet.wakeups().wakeWithin(Periods.RETRY, write);
      return Stage.done();
    }
  }
}

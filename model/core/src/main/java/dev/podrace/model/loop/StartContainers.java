package dev.podrace.model.loop;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.decision.ImageNames;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.loop.EndOfStep.Then;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent.Reason;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PullPolicy;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.PortException;
import dev.podrace.model.worker.StartError;
import dev.podrace.model.worker.SyncActions;
import dev.podrace.model.worker.SyncActions.Start;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Starts containers in their order. One that fails or backs off does not hold up the others; a pull
 * or a postStart hook that is under way does.
 */
record StartContainers(Pod pod, SandboxId sandbox, List<Start> starts, Then then)
    implements Stage<KubeletParts> {
  @Override
  public Stage<KubeletParts> run(KubeletParts kubelet) {
    if (starts.isEmpty()) {
      return new EndOfStep(pod.uid(), then);
    }
    Container container = pod.spec().container(starts.get(0).name()).orElseThrow();
    return heldByBackOff(kubelet, starts.get(0))
        .or(() -> heldByImage(kubelet, container))
        .orElseGet(() -> createAndStart(kubelet, container));
  }

  private Optional<Stage<KubeletParts>> heldByBackOff(KubeletParts kubelet, Start start) {
    if (start.replaces().isEmpty()) {
      return Optional.empty();
    }
    String name = start.name();
    Optional<Duration> wait = kubelet.backOffs().countExit(name, start.replaces().get());
    if (wait.isPresent()) {
      kubelet.event(pod, name, Reason.BACK_OFF, "Back-off restarting failed container " + name);
      return Optional.of(backOff(kubelet, name, wait.get()));
    }
    if (kubelet.backOffs().waitingContainers(pod.uid()).contains(name)) {
      return Optional.of(rest(then));
    }
    kubelet.wakeups().armTimer(Periods.BACK_OFF_RESET, new Timeouts.BackOffReset(pod.uid(), name));
    return Optional.empty();
  }

  private Optional<Stage<KubeletParts>> heldByImage(KubeletParts kubelet, Container container) {
    String image = container.image();
    if (!ImageNames.isValid(image)) {
      kubelet.event(
          pod,
          container.name(),
          Reason.INSPECT_FAILED,
          "The image's name " + image + " is invalid");
      return Optional.of(
          heldForGood(
              kubelet,
              container,
              StartError.INVALID_IMAGE_NAME,
              "The image's name " + image + " is invalid"));
    }
    try {
      if (container.pullPolicy() != PullPolicy.ALWAYS
          && kubelet.ports().images().isPresent(image)) {
        return Optional.empty();
      }
    } catch (PortException e) {
      return Optional.of(failed(kubelet, container, StartError.IMAGE_INSPECT, e.getMessage()));
    }
    if (container.pullPolicy() != PullPolicy.NEVER) {
      return heldByPull(kubelet, container);
    }
    kubelet.event(
        pod,
        container.name(),
        Reason.ERR_IMAGE_NEVER_PULL,
        "The image " + image + " is absent, and is never pulled");
    return Optional.of(
        heldForGood(
            kubelet, container, StartError.IMAGE_NEVER_PULL, "The image " + image + " is absent"));
  }

  /** No retry is likely to help, so the reason is reported at once. */
  private Stage<KubeletParts> heldForGood(
      KubeletParts kubelet, Container container, StartError error, String message) {
    kubelet.event(pod, container.name(), Reason.FAILED, message);
    return rest(
        kubelet.backOffs().setStartError(pod.uid(), container.name(), error)
            ? Then.STEP_AGAIN
            : Then.RETRY_LATER);
  }

  private Optional<Stage<KubeletParts>> heldByPull(KubeletParts kubelet, Container container) {
    String name = container.name();
    if (kubelet.backOffs().isPullWaiting(pod.uid(), name)) {
      if (!kubelet.backOffs().setStartError(pod.uid(), name, StartError.IMAGE_PULL_BACK_OFF)) {
        return Optional.of(rest(then));
      }
      kubelet.event(pod, name, Reason.BACK_OFF, "Back-off pulling image " + container.image());
      return Optional.of(rest(Then.RETRY_LATER)); // Later, so that the error shows first.
    }
    try {
      return kubelet.ports().images().ensurePulled(pod.uid(), container.image())
          ? Optional.empty()
          : Optional.of(new EndOfStep(pod.uid(), then));
    } catch (PortException e) {
      kubelet.event(pod, name, Reason.FAILED, e.getMessage());
      return Optional.of(
          backOff(kubelet, name, kubelet.backOffs().countFailedPull(pod.uid(), name)));
    }
  }

  private Stage<KubeletParts> createAndStart(KubeletParts kubelet, Container container) {
    String name = container.name();
    int attempt = starts.get(0).attempt();
    ContainerId id;
    try {
      id = kubelet.runtime().createContainer(sandbox, container, attempt);
    } catch (PortException e) {
      return e.isMisconfigured()
          ? heldForGood(kubelet, container, StartError.CREATE_CONTAINER_CONFIG, e.getMessage())
          : failed(kubelet, container, StartError.CREATE_CONTAINER, e.getMessage());
    }
    kubelet.event(pod, name, Reason.CREATED, "Created container " + name);
    ContainerInfo started =
        new ContainerInfo(id, sandbox, name, attempt, ContainerInfo.State.RUNNING);
    try {
      kubelet.runtime().startContainer(id);
    } catch (PortException e) {
      noteStart(kubelet, container, started, e.kind() != PortException.Kind.NOT_FOUND);
      return failed(kubelet, container, StartError.RUN_CONTAINER, e.getMessage());
    }
    noteStart(kubelet, container, started, true);
    kubelet.event(pod, name, Reason.STARTED, "Started container " + name);
    kubelet.backOffs().clearStartError(pod.uid(), name);
    if (!container.has(HookType.POST_START)) {
      // Waiting for its event would not do: one that is removed before a relist gives none.
      return rest(Then.STEP_AGAIN);
    }
    kubelet
        .workers()
        .suspend(pod.uid(), Optional.of(SyncActions.afterHookOf(started, Lists.rest(starts))));
    return new EndOfStep(pod.uid(), Then.STEP_AGAIN);
  }

  /**
   * A container may come and go between two relists. An only run would then be repeated, and the 0
   * with which a replaced instance answered our own kill would pass for the job's success.
   */
  private void noteStart(
      KubeletParts kubelet, Container container, ContainerInfo started, boolean mayHaveRun) {
    PodSpec spec = pod.spec();
    boolean replacesAJob =
        starts.get(0).replaces().isPresent()
            && !spec.isOrdinaryInit(container)
            && !spec.restarts(container, 0);
    if (replacesAJob || (mayHaveRun && !spec.outlivesAKill(container))) {
      kubelet.statuses().noteStart(started);
    }
  }

  private Stage<KubeletParts> backOff(KubeletParts kubelet, String name, Duration wait) {
    kubelet.wakeups().wakeWithin(wait, new Timeouts.BackOffEnd(pod.uid(), name));
    return rest(Then.STEP_AGAIN); // To report why the container waits.
  }

  private Stage<KubeletParts> failed(
      KubeletParts kubelet, Container container, StartError error, String message) {
    kubelet.event(pod, container.name(), Reason.FAILED, message);
    kubelet.backOffs().setStartError(pod.uid(), container.name(), error);
    return rest(Then.RETRY_LATER);
  }

  /** A step that follows at once serves as the retry too. */
  private Stage<KubeletParts> rest(Then wanted) {
    return new StartContainers(
        pod, sandbox, Lists.rest(starts), Collections.max(List.of(then, wanted)));
  }
}

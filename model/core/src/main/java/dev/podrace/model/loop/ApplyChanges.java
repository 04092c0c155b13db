package dev.podrace.model.loop;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.decision.Admission;
import dev.podrace.model.decision.ConfigChange;
import dev.podrace.model.decision.ConfigDiff;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.pleg.CachedStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.port.PortException;
import dev.podrace.model.port.SandboxInfo;
import dev.podrace.model.port.SandboxStatus;
import dev.podrace.model.worker.PodWorker;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Hands a source's changes to the workers, one a stage. */
record ApplyChanges(List<ConfigChange> changes, Stage<KubeletParts> next)
    implements Stage<KubeletParts> {
  static Stage<KubeletParts> then(List<ConfigChange> changes, Stage<KubeletParts> next) {
    return changes.isEmpty() ? next : new ApplyChanges(changes, next);
  }

  @Override
  public Stage<KubeletParts> run(KubeletParts kubelet) {
    ConfigChange change = changes.get(0);
    Stage<KubeletParts> rest = then(Lists.rest(changes), next);
    if (change instanceof ConfigChange.Add add) {
      return add(kubelet, add.pod(), rest);
    } else if (change instanceof ConfigChange.KillOrphan orphan) {
      return new StartWorker(PodWorker.orphan(orphan.sandbox()), rest);
    } else if (change instanceof ConfigChange.Update update) {
      return update(kubelet, update.pod(), rest);
    } else if (change instanceof ConfigChange.Reconcile reconcile) {
      kubelet.wakeStatusWriter(reconcile.uid());
      return rest;
    } else if (change instanceof ConfigChange.Remove remove) {
      kubelet.workers().removePod(remove.uid());
      return new WakeWorker(remove.uid(), rest);
    }
    kubelet.workers().forget(((ConfigChange.Forget) change).uid());
    return rest;
  }

  /** An active deadline may be set, or lowered, while the pod runs. */
  private static Stage<KubeletParts> update(
      KubeletParts kubelet, Pod pod, Stage<KubeletParts> rest) {
    Optional<Duration> deadline = pod.spec().activeDeadline();
    if (deadline.isPresent()
        && kubelet
            .workers()
            .configOf(pod.uid())
            .filter(old -> !old.pod().spec().activeDeadline().equals(deadline))
            .isPresent()) {
      armActiveDeadline(kubelet, pod);
    }
    kubelet.workers().updatePod(pod);
    return new WakeWorker(pod.uid(), rest);
  }

  private static void armActiveDeadline(KubeletParts kubelet, Pod pod) {
    pod.spec()
        .activeDeadline()
        .map(deadline -> deadline.minus(kubelet.node().details().activeFor(pod.uid())))
        .map(left -> left.isNegative() ? Duration.ZERO : left)
        .ifPresent(
            left -> kubelet.wakeups().armTimer(left, new Timeouts.ActiveDeadline(pod.uid())));
  }

  private static Stage<KubeletParts> add(
      KubeletParts kubelet, Pod listed, Stage<KubeletParts> rest) {
    Pod pod = listed.isStatic() ? withMirrorStatus(kubelet, listed) : listed;
    Optional<String> unsupported = kubelet.node().details().unsupported(pod.uid());
    Optional<PodEvent.Reason> refusal = refusal(kubelet, pod, unsupported.isPresent());
    if (refusal.isPresent()) {
      PodEvent.Reason reason = refusal.get();
      kubelet.event(
          pod, reason, unsupported.orElse("The node does not have enough left for the pod"));
      PodStatus failed = PodStatus.UNREPORTED.withPhase(PodPhase.FAILED, reason.apiName());
      kubelet.statuses().addPod(pod.withStatus(failed));
      return new StartWorker(PodWorker.rejected(ConfigDiff.forWorker(pod)), rest);
    }
    kubelet.statuses().addPod(pod);
    Wiring.probesOf(pod.uid(), pod.spec()).forEach(kubelet.wakeups()::wake);
    kubelet.wakeups().wakeWithin(Periods.RESYNC, new Timeouts.Resync(pod.uid()));
    return new StartWorker(PodWorker.admitted(ConfigDiff.forWorker(pod)), rest);
  }

  /**
   * After a restart, the mirror pod is the only memory of a running static pod's probe verdicts.
   */
  private static Pod withMirrorStatus(KubeletParts kubelet, Pod pod) {
    try {
      return isInRuntime(kubelet, pod)
          ? kubelet
              .ports()
              .api()
              .getPod(pod.name())
              .filter(mirror -> mirror.mirrorOf().equals(Optional.of(pod.uid())))
              .map(mirror -> pod.withStatus(mirror.status()))
              .orElse(pod)
          : pod;
    } catch (PortException e) {
      return pod;
    }
  }

  /**
   * Counts what the workers hold, not config: a force-deleted pod holds on until it has stopped.
   */
  private static Optional<PodEvent.Reason> refusal(
      KubeletParts kubelet, Pod pod, boolean unsupported) {
    Resources capacity = kubelet.node().capacity();
    if ((capacity.equals(Resources.UNLIMITED) && !unsupported)
        || pod.isDeleting()
        || pod.status().phase().isTerminal()
        || isInRuntime(kubelet, pod)) { // An earlier kubelet admitted it.
      return Optional.empty();
    }
    if (unsupported) {
      return Optional.of(PodEvent.Reason.UNSUPPORTED);
    }
    Set<PodUid> withWorker = new TreeSet<>(kubelet.workers().uids());
    Stream<Resources> held =
        withWorker.stream()
            .filter(kubelet.workers()::couldHaveRunningContainers)
            .flatMap(uid -> kubelet.workers().configOf(uid).stream())
            .map(worker -> worker.pod().spec().requests());
    // Just after a restart, some pods run that have not got their worker yet.
    Stream<Resources> notYetAdopted =
        Lists.without(kubelet.cache().uids(), withWorker::contains).stream()
            .flatMap(uid -> kubelet.cache().get(uid).status().newestSandbox().stream())
            .map(SandboxStatus::info)
            .filter(SandboxInfo::ready)
            .map(SandboxInfo::requests);
    return Admission.refusal(
        pod.spec().requests(), Stream.concat(held, notYetAdopted).toList(), capacity);
  }

  private static boolean isInRuntime(KubeletParts kubelet, Pod pod) {
    return !kubelet.cache().get(pod.uid()).equals(CachedStatus.EMPTY);
  }

  private record StartWorker(PodWorker worker, Stage<KubeletParts> next)
      implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      Pod pod = worker.pod();
      if (pod.isStatic()) {
        kubelet.slots().enqueue(pod.name(), pod.uid());
      }
      kubelet.workers().add(worker);
      if (worker.gracePeriod().isEmpty()) {
        armActiveDeadline(kubelet, pod);
      }
      return new WakeWorker(pod.uid(), next);
    }
  }
}

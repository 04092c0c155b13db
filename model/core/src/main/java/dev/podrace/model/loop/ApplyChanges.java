package dev.podrace.model.loop;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.decision.Admission;
import dev.podrace.model.decision.ConfigChange;
import dev.podrace.model.decision.ConfigDiff;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.pleg.CachedStatus;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.PortException;
import dev.podrace.model.worker.ConfiguredPod;
import dev.podrace.model.worker.PodWorker;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Hands a source's changes to the workers, one a stage. */
public record ApplyChanges(List<ConfigChange> changes, Stage<KubeletParts> next)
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
      // What an earlier kubelet reported of its containers is not taken back.
      PodStatus known =
          pod.status().containerStatuses().isEmpty() ? PodStatus.UNREPORTED : pod.status();
      PodStatus failed = known.withPhase(PodPhase.FAILED, reason.apiName());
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
    List<ContainerId> instances =
        kubelet.cache().get(pod.uid()).status().containers().stream()
            .map(ContainerRecord::id)
            .toList();
    try {
      return !instances.isEmpty()
          ? kubelet
              .ports()
              .api()
              .getPod(pod.name())
              .filter(mirror -> mirror.mirrorOf().equals(Optional.of(pod.uid())))
              // A manifest that was put back has the same UID, and the mirror pod may show its
              // earlier life.
              .filter(
                  mirror ->
                      mirror.status().allContainerStatuses().stream()
                          .flatMap(shown -> shown.id().stream())
                          .anyMatch(instances::contains))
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
            .map(ConfiguredPod::pod)
            // After a restart, a pod that ended long ago has a new worker, which starts nothing.
            .filter(
                other ->
                    !other.status().phase().isTerminal()
                        || kubelet.cache().get(other.uid()).mayBeRunning())
            .map(other -> other.spec().requests());
    // Just after a restart, some pods run that have not got their worker yet.
    Stream<Resources> notYetAdopted =
        Lists.without(kubelet.cache().uids(), withWorker::contains).stream()
            .map(kubelet.cache()::get)
            .filter(CachedStatus::mayBeRunning)
            .flatMap(cached -> cached.status().newestSandbox().stream())
            .map(sandbox -> sandbox.info().requests());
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

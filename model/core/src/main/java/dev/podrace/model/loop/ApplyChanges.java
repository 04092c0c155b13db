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
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Hands a source's changes to the workers, one a stage.
 *
 * @param heldAtMost what admission last counted, plus the pods added since. Only this pass adds
 *     any, so a pod that fits beside this much needs no new count of all pods
 */
record ApplyChanges(
    List<ConfigChange> changes, Optional<Resources> heldAtMost, Stage<KubeletParts> next)
    implements Stage<KubeletParts> {
  static Stage<KubeletParts> then(List<ConfigChange> changes, Stage<KubeletParts> next) {
    return changes.isEmpty() ? next : new ApplyChanges(changes, Optional.empty(), next);
  }

  private Stage<KubeletParts> rest(Optional<Resources> held) {
    return changes.size() == 1 ? next : new ApplyChanges(Lists.rest(changes), held, next);
  }

  @Override
  public Stage<KubeletParts> run(KubeletParts kubelet) {
    ConfigChange change = changes.get(0);
    Stage<KubeletParts> rest = rest(Optional.empty());
    if (change instanceof ConfigChange.Add add) {
      return add(kubelet, add.pod());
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

  private Stage<KubeletParts> add(KubeletParts kubelet, Pod listed) {
    Pod pod = listed.isStatic() ? withMirrorStatus(kubelet, listed) : listed;
    Optional<String> unsupported = kubelet.node().details().unsupported(pod.uid());
    Optional<Resources> held = heldAtMost;
    Optional<PodEvent.Reason> refusal = Optional.empty();
    if (needsAdmission(kubelet, pod, unsupported.isPresent())) {
      if (unsupported.isPresent()) {
        refusal = Optional.of(PodEvent.Reason.UNSUPPORTED);
      } else {
        Resources counted =
            held.filter(most -> refusal(kubelet, pod, most).isEmpty())
                .orElseGet(() -> countHeld(kubelet));
        held = Optional.of(counted);
        refusal = refusal(kubelet, pod, counted);
      }
    }
    if (refusal.isPresent()) {
      PodEvent.Reason reason = refusal.get();
      kubelet.event(
          pod, reason, unsupported.orElse("The node does not have enough left for the pod"));
      // What an earlier kubelet reported of its containers is not taken back.
      PodStatus known =
          pod.status().containerStatuses().isEmpty() ? PodStatus.UNREPORTED : pod.status();
      PodStatus failed = known.withPhase(PodPhase.FAILED, reason.apiName());
      kubelet.statuses().addPod(pod.withStatus(failed));
      return new StartWorker(PodWorker.rejected(ConfigDiff.forWorker(pod)), rest(held));
    }
    kubelet.statuses().addPod(pod);
    Wiring.probesOf(pod.uid(), pod.spec()).forEach(kubelet.wakeups()::wake);
    kubelet.wakeups().wakeWithin(Periods.RESYNC, new Timeouts.Resync(pod.uid()));
    Stage<KubeletParts> rest = rest(held.map(others -> others.plus(pod.spec().requests())));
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
              // A manifest that was put back has its old UID, so this may be its last life.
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

  private static boolean needsAdmission(KubeletParts kubelet, Pod pod, boolean unsupported) {
    return (unsupported || !kubelet.node().capacity().equals(Resources.UNLIMITED))
        && !pod.isDeleting()
        && !pod.status().phase().isTerminal()
        && !isInRuntime(kubelet, pod); // Or an earlier kubelet admitted it.
  }

  private static Optional<PodEvent.Reason> refusal(KubeletParts kubelet, Pod pod, Resources held) {
    return Admission.refusal(pod.spec().requests(), List.of(held), kubelet.node().capacity());
  }

  /**
   * Counts what the workers hold, not config: a force-deleted pod holds on until it has stopped.
   */
  private static Resources countHeld(KubeletParts kubelet) {
    List<PodUid> withWorker = kubelet.workers().uids();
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
        Lists.without(kubelet.cache().uids(), new HashSet<>(withWorker)::contains).stream()
            .map(kubelet.cache()::get)
            .filter(CachedStatus::mayBeRunning)
            .flatMap(cached -> cached.status().newestSandbox().stream())
            .map(sandbox -> sandbox.info().requests());
    return Stream.concat(held, notYetAdopted).reduce(Resources.NONE, Resources::plus);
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

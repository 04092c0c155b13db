package dev.podrace.model.loop;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.decision.Admission;
import dev.podrace.model.decision.ConfigChange;
import dev.podrace.model.decision.ConfigDiff;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.pleg.CachedStatus;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.HostPort;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.Refusal;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.PodDetails;
import dev.podrace.model.port.PortException;
import dev.podrace.model.port.SandboxStatus;
import dev.podrace.model.prober.ProbeKey;
import dev.podrace.model.worker.ConfiguredPod;
import dev.podrace.model.worker.PodWorker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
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
    PodDetails details = kubelet.node().details();
    List<HostPort> ports = details.hostPorts(pod.uid());
    List<Refusal> refusals = new ArrayList<>();
    details.mismatch(pod.uid()).ifPresent(refusals::add);
    details
        .unsupported(pod.uid())
        .ifPresent(why -> refusals.add(new Refusal(PodEvent.Reason.UNSUPPORTED, why)));
    boolean limited = !kubelet.node().capacity().equals(Resources.UNLIMITED);
    boolean judged =
        (limited || !ports.isEmpty() || !refusals.isEmpty()) && needsAdmission(kubelet, pod);
    Optional<Resources> held = heldAtMost;
    if (judged && limited) {
      Resources counted =
          held.filter(most -> shortage(kubelet, pod, most).isEmpty())
              .orElseGet(
                  () ->
                      others(kubelet, pod)
                          .map(Holder::requests)
                          .reduce(Resources.NONE, Resources::plus));
      // A static pod's count leaves out its predecessor, which other pods must reckon with.
      held = pod.isStatic() ? Optional.empty() : Optional.of(counted);
      shortage(kubelet, pod, counted).ifPresent(refusals::add);
    }
    if (judged && !ports.isEmpty()) {
      List<HostPort> taken =
          others(kubelet, pod).flatMap(other -> details.hostPorts(other.uid()).stream()).toList();
      Admission.portConflict(ports, taken).ifPresent(refusals::add);
    }
    if (judged && !refusals.isEmpty()) {
      Refusal refusal = Collections.min(refusals, Refusal.ORDER);
      PodEvent.Reason reason = refusal.reason();
      kubelet.event(pod, reason, refusal.message());
      // What an earlier kubelet reported of its containers is not taken back.
      PodStatus known =
          pod.status().containerStatuses().isEmpty() ? PodStatus.UNREPORTED : pod.status();
      PodStatus failed = known.withPhase(PodPhase.FAILED, reason.apiName());
      kubelet.statuses().addPod(pod.withStatus(failed));
      return new StartWorker(PodWorker.rejected(ConfigDiff.forWorker(pod)), rest(held));
    }
    kubelet.statuses().addPod(pod);
    for (Container container : pod.spec().allContainers()) {
      for (ProbeType type : container.probes().keySet()) {
        kubelet.wakeups().wake(new ProbeOnce(pod.uid(), new ProbeKey(container.name(), type)));
      }
    }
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

  private static boolean needsAdmission(KubeletParts kubelet, Pod pod) {
    return !pod.isDeleting()
        && !pod.status().phase().isTerminal()
        && !isInRuntime(kubelet, pod); // Or an earlier kubelet admitted it.
  }

  private static Optional<Refusal> shortage(KubeletParts kubelet, Pod pod, Resources held) {
    return Admission.shortage(pod.spec().requests(), held, kubelet.node().capacity());
  }

  private record Holder(PodUid uid, PodName name, PodSource source, Resources requests) {}

  /**
   * Returns the pods that this one would run beside. It goes by the workers, not by config: a
   * force-deleted pod holds on until it has stopped. A static pod waits for its old version to
   * stop, so that one is not in its way.
   */
  private static Stream<Holder> others(KubeletParts kubelet, Pod pod) {
    List<PodUid> withWorker = kubelet.workers().uids();
    Stream<Holder> held =
        withWorker.stream()
            .filter(kubelet.workers()::couldHaveRunningContainers)
            .flatMap(uid -> kubelet.workers().configOf(uid).stream())
            .map(ConfiguredPod::pod)
            // After a restart, a pod that ended long ago has a new worker, which starts nothing.
            .filter(
                other ->
                    !other.status().phase().isTerminal()
                        || kubelet.cache().get(other.uid()).mayBeRunning())
            .map(
                other ->
                    new Holder(other.uid(), other.name(), other.source(), other.spec().requests()));
    // Just after a restart, some pods run that have not got their worker yet.
    Stream<Holder> notYetAdopted =
        Lists.without(kubelet.cache().uids(), new HashSet<>(withWorker)::contains).stream()
            .map(kubelet.cache()::get)
            .filter(CachedStatus::mayBeRunning)
            .flatMap(cached -> cached.status().newestSandbox().stream())
            .map(SandboxStatus::info)
            .map(
                info ->
                    new Holder(info.id().pod(), info.podName(), info.source(), info.requests()));
    return Stream.concat(held, notYetAdopted)
        .filter(
            other ->
                !(pod.isStatic()
                    && other.source() == pod.source()
                    && other.name().equals(pod.name())));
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

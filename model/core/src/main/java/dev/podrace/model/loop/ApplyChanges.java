package dev.podrace.model.loop;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.decision.Admission;
import dev.podrace.model.decision.ConfigChange;
import dev.podrace.model.decision.ConfigDiff;
import dev.podrace.model.decision.Evictions;
import dev.podrace.model.decision.LostContainers;
import dev.podrace.model.decision.Resizes;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.pleg.CachedStatus;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.HostPort;
import dev.podrace.model.pod.Kill;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.Refusal;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.NodeState;
import dev.podrace.model.port.PodDetails;
import dev.podrace.model.port.PortException;
import dev.podrace.model.prober.ProbeKey;
import dev.podrace.model.worker.PodWorker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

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
      return update(kubelet, update, rest);
    } else if (change instanceof ConfigChange.Reconcile reconcile) {
      // An adopted status has nothing to correct until the worker has reported.
      if (kubelet
          .statuses()
          .get(reconcile.uid())
          .flatMap(own -> own.patchFor(reconcile.inApi()))
          .isPresent()) {
        kubelet.wakeStatusWriter(reconcile.uid());
      }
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
      KubeletParts kubelet, ConfigChange.Update update, Stage<KubeletParts> rest) {
    Pod pod = granting(kubelet, update.pod(), update.known().spec());
    if (pod.equals(update.known())) {
      return rest; // A resize still waits for room.
    }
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

  private static Pod granting(KubeletParts kubelet, Pod wanted, PodSpec granted) {
    return Resizes.isAsked(wanted.spec(), granted)
        ? Resizes.granting(
            wanted,
            granted,
            kubelet.cache().get(wanted.uid()).status(),
            Tenants.total(Tenants.beside(kubelet, wanted)),
            kubelet.node().capacity())
        : wanted;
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
    NodeState node = kubelet.readNode();
    Optional<Refusal> mismatch =
        Optional.ofNullable(node.unfit().get(pod.uid()))
            .map(reason -> new Refusal(reason, "the node has changed, and no longer fits the pod"))
            .or(() -> details.mismatch(pod.uid()))
            .or(() -> lostItsRoom(kubelet, pod));
    List<Refusal> refusals = new ArrayList<>(mismatch.stream().toList());
    details
        .unsupported(pod.uid())
        .ifPresent(why -> refusals.add(new Refusal(PodEvent.Reason.UNSUPPORTED, why)));
    if (node.shuttingDown()) {
      refusals.add(new Refusal(PodEvent.Reason.NODE_SHUTDOWN, "the node is shutting down"));
    }
    if (!node.pressing().isEmpty()
        && !pod.isCritical()
        && pod.spec().requests().equals(Resources.NONE)
        && Evictions.isUnderPressure(node, kubelet.activePods())) {
      refusals.add(
          new Refusal(PodEvent.Reason.EVICTED, "The node had condition: [MemoryPressure]."));
    }
    boolean limited = !kubelet.node().capacity().equals(Resources.UNLIMITED);
    boolean judged =
        (limited || !ports.isEmpty() || !refusals.isEmpty()) && needsAdmission(kubelet, pod);
    if (judged && !ports.isEmpty()) {
      List<HostPort> taken =
          Tenants.beside(kubelet, pod).stream()
              .flatMap(other -> details.hostPorts(other.uid()).stream())
              .toList();
      Admission.portConflict(ports, taken).ifPresent(refusals::add);
    }
    Optional<Resources> held = heldAtMost;
    if (judged && limited && !pod.spec().requests().equals(Resources.NONE)) {
      Resources counted =
          held.filter(most -> shortage(kubelet, pod, most).isEmpty())
              .orElseGet(() -> Tenants.total(Tenants.beside(kubelet, pod)));
      // A static pod's count leaves out its predecessor, which other pods must reckon with.
      held = pod.isStatic() ? Optional.empty() : Optional.of(counted);
      Optional<Refusal> shortage = shortage(kubelet, pod, counted);
      if (shortage.isPresent()
          && refusals.isEmpty()
          && pod.isCritical()
          && makesRoom(kubelet, pod)) {
        return rest(held); // A later iteration finds the room.
      }
      shortage.ifPresent(refusals::add);
    }
    if (judged && !refusals.isEmpty()) {
      Refusal refusal = Collections.min(refusals, Refusal.ORDER);
      PodEvent.Reason reason = refusal.reason();
      kubelet.event(pod, reason, refusal.message());
      // What an earlier kubelet reported of its containers is not taken back, but none runs now.
      PodStatus known =
          pod.status().containerStatuses().isEmpty()
              ? PodStatus.UNREPORTED
              : pod.status()
                  .mapContainers(each -> each.isRunning() ? LostContainers.lost(each) : each);
      PodStatus failed =
          known
              .withConditions(
                  Lists.without(
                      known.conditions(),
                      each -> !PodCondition.OF_THE_KUBELET.contains(each.type())))
              .withPhase(PodPhase.FAILED, reason.apiName());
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
    PodWorker worker = PodWorker.admitted(ConfigDiff.forWorker(pod));
    if (pod.generation() > 1) {
      // What an earlier kubelet granted is in the runtime. The next iteration judges the rest.
      PodSpec granted = Resizes.inForce(pod.spec(), kubelet.cache().get(pod.uid()).status());
      Pod adopted = worker.pod().atGeneration(pod.generation(), pod.manifest().withSpec(granted));
      worker =
          PodWorker.admitted(
              pod.status()
                  .condition(PodCondition.RESIZE_PENDING)
                  .map(waits -> adopted.withStatus(adopted.status().with(waits)))
                  .orElse(adopted));
      rest = rest(Optional.empty());
    }
    if (mismatch.isPresent() && worker.gracePeriod().isEmpty()) {
      kubelet.event(pod, mismatch.get().reason(), mismatch.get().message());
      worker = worker.killed(Kill.refusing(mismatch.get().reason()));
    }
    return new StartWorker(worker, rest);
  }

  /** Ends the pods that are in a critical pod's way, and says whether room will come of it. */
  private static boolean makesRoom(KubeletParts kubelet, Pod pod) {
    List<Tenants.Tenant> tenants = Tenants.beside(kubelet, pod);
    if (tenants.stream().anyMatch(each -> each.pod().isEmpty() && each.source() == PodSource.API)) {
      return true; // Its priority is not known yet.
    }
    List<Pod> victims =
        Evictions.toPreempt(
            pod.spec().requests(),
            tenants.stream().flatMap(each -> each.pod().stream()).toList(),
            gone ->
                Tenants.total(
                    Lists.without(tenants, each -> each.pod().filter(gone::contains).isPresent())),
            kubelet.node().capacity());
    victims.forEach(victim -> kubelet.kill(victim, Kill.PREEMPTION));
    return !victims.isEmpty() || shortage(kubelet, pod, Tenants.total(tenants)).isEmpty();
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
              // A shutdown ends a static pod only until the node is back.
              .filter(
                  mirror ->
                      !mirror.status().conditions().contains(PodCondition.TERMINATED_BY_KUBELET))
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

  /**
   * A pod that had stopped when the kubelet restarted held nothing, so another may have its room.
   */
  private static Optional<Refusal> lostItsRoom(KubeletParts kubelet, Pod pod) {
    if (kubelet.node().capacity().equals(Resources.UNLIMITED)
        || pod.isCritical()
        || pod.status().phase().isTerminal()
        || pod.spec().containers().stream().noneMatch(pod.spec()::outlivesAKill)) {
      return Optional.empty();
    }
    CachedStatus cached = kubelet.cache().get(pod.uid());
    return cached.equals(CachedStatus.EMPTY) || cached.mayBeRunning()
        ? Optional.empty()
        : shortage(kubelet, pod, Tenants.total(Tenants.beside(kubelet, pod)));
  }

  private static boolean needsAdmission(KubeletParts kubelet, Pod pod) {
    return !pod.isDeleting()
        && !pod.status().phase().isTerminal()
        && !isInRuntime(kubelet, pod); // Or an earlier kubelet admitted it.
  }

  private static Optional<Refusal> shortage(KubeletParts kubelet, Pod pod, Resources held) {
    return Admission.shortage(pod.spec().requests(), held, kubelet.node().capacity());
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

package dev.podrace.stress.mutant;

import java.util.List;

/** Plausible mistakes that are not in the catalogue. Each is one edit of a shipped class. */
final class Mutants {
  static final List<Mutant> ALL =
      List.of(
          Mutant.of(
              "cache-not-invalidated", "loop/EndOfStep", "kubelet.cache().invalidate(uid);", ""),
          Mutant.of(
              "worker-retry-dropped",
              "loop/EndOfStep",
              "kubelet.wakeups().wakeWithin(Periods.RETRY, new WorkerStep(uid));",
              ""),
          Mutant.of(
              "cached-error-ignored", "loop/WorkerStep", "cached.error().isPresent()", "false"),
          Mutant.of(
                  "kill-not-confirmed",
                  "loop/SyncTerminatingPod",
                  "!status.possiblyRunning().isEmpty()",
                  "false")
              .harmlessSince(
                  "stopping a sandbox kills what is left in it, so the guard fires only on a runtime that breaks CRI's contract"),
          Mutant.of(
              "sandbox-not-stopped",
              "loop/SyncTerminatingPod",
              "sandboxes.forEach(kubelet.runtime()::stopPodSandbox);",
              ""),
          Mutant.of(
              "failed-teardown-ignored",
              "loop/SyncTerminatingPod",
              "return confirm.failed(kubelet, e.getMessage());",
              ""),
          Mutant.of(
              "unmount-not-awaited",
              "loop/SyncTerminatedPod",
              "!kubelet.ports().volumes().ensureUnmounted(uid)",
              "!kubelet.ports().volumes().ensureUnmounted(uid) && false"),
          Mutant.of(
              "next-in-slot-not-woken",
              "loop/SyncTerminatedPod",
              ".ifPresent(kubelet::wakeWorker)",
              ""),
          Mutant.of(
              "last-status-not-sent",
              "loop/SyncTerminatedPod",
              "kubelet.statuses().terminatePod(uid, forGood)",
              "kubelet.statuses().terminatePod(uid, forGood) && false"),
          Mutant.of(
              "deleted-before-finished",
              "loop/StatusWrite",
              "!mirror && stored.progress() == StoredStatus.Progress.FINISHED",
              "!mirror"),
          Mutant.of(
              "deleted-unasked",
              "loop/StatusWrite",
              "mayDelete && inApi.isDeleting()",
              "mayDelete"),
          Mutant.of(
              "failed-get-not-retried",
              "loop/StatusWrite",
              "catch (PortException e) { return new Retry(this);",
              "catch (PortException e) { return Stage.done();"),
          Mutant.of(
              "failed-write-not-retried",
              "loop/StatusWrite",
              "failure.kind() == PortException.Kind.NOT_FOUND",
              "true"),
          Mutant.of(
              "terminal-mirror-reused",
              "loop/StatusWrite",
              "mirror && target.status().phase().isTerminal()",
              "false"),
          Mutant.of(
              "sync-before-first-relist",
              "loop/SyncLoop",
              "kubelet.health().isRuntimeUp()",
              "(kubelet.health().isRuntimeUp() || true)"),
          Mutant.of(
              "failed-list-is-empty",
              "loop/SyncLoop",
              "return read.next(false);",
              "listed = List.of();"),
          Mutant.of(
              "add-beside-unidentified", "loop/SyncLoop", "mayAdd ? changes :", "true ? changes :"),
          Mutant.of(
              "adds-before-orphans",
              "decision/ConfigDiff",
              "first.add(new ConfigChange.KillOrphan(stray));",
              "updates.add(new ConfigChange.KillOrphan(stray));"),
          Mutant.of(
              "mirror-pod-is-run",
              "decision/ConfigDiff",
              ".filter(pod -> pod.mirrorOf().isEmpty())",
              ""),
          Mutant.of(
              "gates-not-reconciled",
              "decision/ConfigDiff",
              ".filter(ConfigDiff::gatesHaveChanged)",
              ".filter(pod -> false)"),
          Mutant.of(
              "removal-wakes-nobody",
              "loop/ApplyChanges",
              "return new WakeWorker(remove.uid(), rest);",
              "return rest;"),
          Mutant.of(
              "woken-before-update",
              "loop/ApplyChanges",
              "kubelet.workers().updatePod(pod); return new WakeWorker(pod.uid(), rest);",
              "kubelet.wakeWorker(pod.uid()); kubelet.workers().updatePod(pod); return rest;"),
          Mutant.of(
              "unadopted-not-counted",
              "loop/Tenants",
              "Stream.concat(held, notYetAdopted)",
              "held"),
          Mutant.of(
              "running-pod-readmitted", "loop/ApplyChanges", "&& !isInRuntime(kubelet, pod)", ""),
          Mutant.of(
              "unmount-before-all-sources",
              "loop/Housekeeping",
              "applied.size() == PodSource.values().length",
              "applied.contains(PodSource.FILE)"),
          Mutant.of(
              "orphan-volumes-kept", "loop/Housekeeping", "volumes.ensureUnmounted(uid);", ""),
          Mutant.of(
              "mirrors-without-manifests",
              "loop/Housekeeping",
              "applied.contains(PodSource.FILE) ?",
              "true ?"),
          Mutant.of(
              "new-mirror-gets-no-status",
              "loop/MirrorPods",
              "kubelet.wakeStatusWriter(pod.uid());",
              ""),
          Mutant.of(
              "no-second-look-for-address",
              "loop/Relist",
              "SandboxStatus::lacksAddress",
              "sandbox -> false"),
          Mutant.of(
              "no-second-look-after-error", "loop/Relist", "cached.error().isPresent()", "false"),
          Mutant.of(
              "flag-after-start",
              "shim/ShimRuntime",
              "readiness.set(sandbox, false); engine.startSandbox(sandbox);",
              "engine.startSandbox(sandbox); readiness.set(sandbox, false);"),
          Mutant.of("failed-set-up-succeeds", "shim/ShimRuntime", "throw failure;", ""),
          Mutant.of(
              "failed-stop-ignored",
              "loop/RuntimeSync",
              "return new EndOfStep(pod.uid(), Then.RETRY_LATER);",
              ""),
          Mutant.of(
              "sandbox-retry-not-armed",
              "loop/RuntimeSync",
              "kubelet.wakeups().wakeWithin(Periods.RETRY, new Timeouts.SandboxRetry(pod.uid()));",
              ""),
          Mutant.of(
              "never-gets-new-sandbox",
              "decision/SyncPlanner",
              "if (spec.restartPolicy() == RestartPolicy.NEVER",
              "if (false"),
          Mutant.of(
              "sidecar-start-not-awaited",
              "decision/SyncPlanner",
              ".filter(ContainerStatus::started)",
              ""),
          Mutant.of(
              "failed-init-counts",
              "decision/SyncPlanner",
              "boolean succeeded = newest.filter(each -> each.is(State.EXITED) && each.exitCode() == 0)",
              "boolean succeeded = newest.filter(each -> each.is(State.EXITED))"),
          Mutant.of("kill-not-awaited", "loop/SyncPod", "running.contains(each.id())", "false"),
          Mutant.of(
              "back-off-never-ends",
              "loop/StartContainers",
              "kubelet.wakeups().wakeWithin(wait, new Timeouts.BackOffEnd(pod.uid(), name));",
              ""),
          Mutant.of(
              "purge-not-retried",
              "loop/PurgePod",
              "EndOfStep.Then.RETRY_LATER",
              "EndOfStep.Then.WAIT_FOR_EVENTS"),
          Mutant.of(
              "readiness-not-sent",
              "loop/ProbeOnce",
              "kubelet.statuses().setContainerReadiness(instance, passed)",
              "kubelet.statuses().setContainerReadiness(instance, passed) && false"),
          Mutant.of(
              "probe-error-is-failure",
              "loop/ProbeOnce",
              "unhealthy(kubelet, \"could not be run: \" + e.getMessage()); return repeat;",
              "passed = false;"),
          Mutant.of(
              "verdict-for-any-instance",
              "status/PodStatuses",
              "each.isRunning() && each.id().equals(Optional.of(id))",
              "each.isRunning()"),
          Mutant.of(
                  "stale-entry-forgotten",
                  "pleg/CellPodCache",
                  "entry.equals(GONE)",
                  "entry.cached().equals(CachedStatus.EMPTY)")
              .harmlessSince(
                  "only entries with no worker are forgotten, by the one pass that adds workers, and an absent entry counts as stale"),
          Mutant.of(
              "pass-keeps-the-count",
              "loop/ProbeOnce",
              "kubelet.probeResults().confirm(key, instance);",
              ""),
          Mutant.of(
              "memory-not-counted", "decision/Admission", "wanted.memoryBytes() > 0", "false"),
          Mutant.of(
              "new-deadline-not-armed",
              "loop/ApplyChanges",
              "!old.pod().spec().activeDeadline().equals(deadline)",
              "false"),
          Mutant.of(
              "new-image-ignored",
              "decision/SyncPlanner",
              "|| !live.image().equals(container.image())",
              ""),
          Mutant.of("failed-hook-ignored", "loop/SyncPod", "if (result.succeeded())", "if (true)"),
          Mutant.of(
              "sidecars-stop-first",
              "decision/TerminationOrder",
              ".orElse(Integer.MAX_VALUE)",
              ".orElse(-1)"),
          Mutant.of(
              "unstage-not-rechecked",
              "volume/ReconcileVolumes",
              "!manager.states().begin(operation)",
              "!manager.states().begin(operation) && false"),
          Mutant.of(
              "released-before-reconstruction",
              "volume/VolumeDecisions",
              "boolean unmounted = reconstructed() &&",
              "boolean unmounted = !reconstructed() ||"));

  private Mutants() {}
}

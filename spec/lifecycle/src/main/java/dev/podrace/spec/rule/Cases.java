package dev.podrace.spec.rule;

import dev.podrace.explorer.Call;
import dev.podrace.model.health.HealthTracker;
import dev.podrace.model.loop.StatusWrite;
import dev.podrace.model.loop.Timeouts;
import dev.podrace.model.loop.WorkerStep;
import dev.podrace.model.memory.ApiHost;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.Images;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.port.Volumes;
import dev.podrace.model.prober.ProbeKey;
import dev.podrace.model.prober.ProbeResults;
import dev.podrace.model.status.StatusStore;
import dev.podrace.model.volume.VolumeStates;
import dev.podrace.model.worker.PodWorkers;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Facts;
import dev.podrace.spec.world.Waits;
import java.util.function.Predicate;

/** For each rule of a node, the calls that give it something to judge. */
final class Cases {
  private static final Calls STOP = Calls.to(ProcessHost::beginStopContainer);
  private static final Calls START = Calls.to(ProcessHost::startContainer);

  private Cases() {}

  static Predicate<Call> of(Rule rule, ExploredNode node) {
    Predicate<Call> creation = creating(any -> true);
    Predicate<Call> restart = creation.and(call -> call.argument(2, Integer.class) > 0);
    Predicate<Call> terminal = writing(status -> status.phase().isTerminal());
    Predicate<Call> mirror = Calls.to(ApiServer::createMirrorPod);
    Predicate<Call> probing = Calls.to(ProcessHost::probe);
    return switch (rule.id()) {
      case "no-ip-query-during-set-up",
          "namespace-is-usable",
          "address-has-a-sandbox",
          "network-before-containers",
          "network-while-running",
          "network-call-is-needed" ->
          Calls.to(NetworkPlugin::setUpPod);
      case "address-outlives-pod" -> terminal.and(writing(status -> status.podIp().isPresent()));
      case "dead-sandbox-frees-address" -> Calls.to(NetworkPlugin::tearDownPod);
      case "nothing-runs-twice",
          "image-before-container",
          "pod-cache-catches-up",
          "cache-newer-than-sync",
          "sandbox-is-needed",
          "container-is-needed",
          "events-are-true",
          "wanted-pod-runs" ->
          creation;
      case "one-static-pod-per-name" ->
          START.and(any -> node.pods.stream().filter(Pod::isStatic).count() > 1);
      case "init-before-app", "init-runs-alone" ->
          START.and(in(node, spec -> !spec.initContainers().isEmpty()));
      case "never-means-once" ->
          START.and(in(node, spec -> spec.restartPolicy() == RestartPolicy.NEVER));
      case "no-kill-without-cause",
          "grace-is-given",
          "grace-is-shared",
          "shortest-grace-counts",
          "no-start-once-terminating" ->
          STOP;
      case "sidecars-stop-last" -> STOP.and(in(node, PodSpec::hasSidecars));
      case "restarts-are-counted" -> restart;
      case "volumes-while-running" -> START.and(in(node, spec -> !spec.volumes().isEmpty()));
      case "no-unmount-while-wanted", "ended-pod-unmounts" ->
          Calls.to(Volumes::ensureUnmounted).orTo(VolumeStates::release);
      case "within-capacity" -> START.and(any -> !node.capacity.equals(Resources.UNLIMITED));
      case "refusal-is-fair" ->
          ReportingRules.events(node, PodEvent.Reason.OUT_OF_CPU)
              .or(ReportingRules.events(node, PodEvent.Reason.OUT_OF_MEMORY));
      case "deleted-pod-stays-down", "delete-after-release", "deleted-pod-goes" ->
          Calls.to(ApiServer::deletePod);
      case "nothing-is-left" -> Calls.to(PodWorkers::forget);
      case "sandbox-stop-is-needed" -> Calls.to(ProcessHost::stopSandbox);
      case "removal-is-needed" ->
          Calls.to(ProcessHost::removeContainer).orTo(ProcessHost::removeSandbox);
      case "pull-follows-policy" -> Calls.to(Images::ensurePulled);
      case "mirror-change-is-needed", "mirror-outlives-containers", "mirrors-match-manifests" ->
          mirror;
      case "grace-timer-is-kept" -> Waits.beginningFor(Timeouts.GracePeriodEnd.class);
      case "deadline-is-kept", "deadline-ends-pod" ->
          Waits.beginningFor(Timeouts.ActiveDeadline.class);
      case "back-off-grows" -> Waits.beginningFor(Timeouts.BackOffEnd.class);
      case "retry-has-a-cause" ->
          Waits.beginningFor(WorkerStep.class).or(Waits.beginningFor(StatusWrite.class));
      case "terminal-is-not-ready",
          "terminal-means-stopped",
          "outcome-is-observed",
          "policy-decides-the-end" ->
          terminal;
      case "ready-matches-containers", "readiness-follows-probe" -> writing(PodStatus::isReady);
      case "history-is-kept",
          "status-is-the-pods-own",
          "status-write-is-needed",
          "states-are-real",
          "summary-matches-containers",
          "details-catch-up",
          "status-reaches-api" ->
          writing(any -> true);
      case "probes-keep-time", "verdicts-are-earned" -> probing;
      case "probes-wait-their-turn" ->
          probing.and(
              in(
                  node,
                  spec ->
                      spec.allContainers().stream()
                          .anyMatch(
                              each ->
                                  each.has(ProbeType.STARTUP) || each.has(HookType.POST_START))));
      case "thresholds-are-kept" ->
          Calls.to(ProbeResults::contradict).and(call -> call.argument(2, Integer.class) > 1);
      case "unready-has-a-cause" -> Calls.to(StatusStore::setContainerReadiness);
      case "sidecar-starts-first" ->
          creating(each -> each.sidecar() && each.has(ProbeType.STARTUP));
      case "post-start-holds-back", "post-start-before-started" ->
          creating(each -> each.has(HookType.POST_START));
      case "pre-stop-before-signal" ->
          Calls.to(ProcessHost::runHook).and(call -> call.arguments().get(1) == HookType.PRE_STOP);
      case "no-sandbox-warning-after-delete" ->
          ReportingRules.events(node, PodEvent.Reason.FAILED_CREATE_POD_SANDBOX);
      case "failed-probe-is-reported" -> ReportingRules.events(node, PodEvent.Reason.UNHEALTHY);
      case "live-while-loop-turns" -> Calls.to(HealthTracker::checkSyncLoop);
      case "unhealthy-container-goes" ->
          ReportingRules.events(node, PodEvent.Reason.FAILED_POST_START_HOOK)
              .or(
                  Calls.to(ProbeResults::contradict)
                      .and(call -> call.argument(0, ProbeKey.class).type() != ProbeType.READINESS));
      case "sandbox-retry-waits" -> Waits.beginningFor(Timeouts.SandboxRetry.class);
      case "dead-containers-go" -> creation.and(call -> call.argument(2, Integer.class) > 2);
      case "only-readiness-while-terminating" ->
          STOP.and(
              in(
                  node,
                  spec ->
                      spec.allContainers().stream()
                          .anyMatch(
                              each ->
                                  each.has(ProbeType.LIVENESS) || each.has(ProbeType.STARTUP))));
      case "eviction-is-urgent",
          "eviction-has-a-cause",
          "kill-is-reported",
          "disruption-target-comes-last",
          "strain-is-relieved" ->
          Calls.to(PodWorkers::kill);
      case "reason-has-a-cause" -> writing(status -> !status.reason().isEmpty());
      case "resize-settles" -> Calls.to(ProcessHost::updateContainerResources);
      case "image-follows-spec", "edits-are-observed" -> Calls.to(ApiHost::updateSpec);
      default ->
          throw new IllegalArgumentException("say what gives the rule " + rule.id() + " a case");
    };
  }

  private static Predicate<Call> creating(Predicate<Container> container) {
    return Calls.to(ProcessHost::createContainer)
        .and(call -> container.test(call.argument(1, Container.class)));
  }

  private static Predicate<Call> writing(Predicate<PodStatus> status) {
    return Calls.to(ApiServer::patchStatus)
        .and(call -> status.test(call.argument(2, PodStatus.class)));
  }

  private static Predicate<Call> in(ExploredNode node, Predicate<PodSpec> spec) {
    return call -> spec.test(node.specOf(Facts.podOf(call)));
  }
}

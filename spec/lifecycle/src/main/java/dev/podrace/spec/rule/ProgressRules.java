package dev.podrace.spec.rule;

import dev.podrace.explorer.State;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.memory.EngineState.Instance;
import dev.podrace.model.memory.PoolNetworkPlugin;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.HookResult;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Facts;
import dev.podrace.spec.world.StagedVolumes;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Rules about where a node comes to rest once the disturbances are over. A postStart hook that
 * never ends excuses its pod, until a deletion or a deadline.
 */
public final class ProgressRules {
  public static final Rule STATUS_REACHES_API =
      Rule.liveness(
          "status-reaches-api",
          "In the end the API shows each container as the runtime has it, running or exited with its code and with its restart count, and a running sandbox's IP.");

  public static final Rule READINESS_FOLLOWS_PROBE =
      Rule.liveness(
          "readiness-follows-probe",
          "In the end a running container is ready in the API exactly if it passes its readiness probe, and a pod is Ready exactly if all its containers are and its readiness gates are True.");

  public static final Rule UNHEALTHY_CONTAINER_GOES =
      Rule.liveness(
          "unhealthy-container-goes",
          "A container that keeps failing its liveness probe, never passes its startup probe, or whose postStart hook has failed, is stopped in the end.");

  public static final Rule IMAGE_FOLLOWS_SPEC =
      Rule.liveness(
          "image-follows-spec", "In the end no container runs another image than its spec names.");

  public static final Rule WANTED_POD_RUNS =
      Rule.liveness(
          "wanted-pod-runs",
          "In the end a wanted pod either runs every container that its policy keeps running, or is terminal with its sandbox stopped.");

  public static final Rule DELETED_POD_GOES =
      Rule.liveness(
          "deleted-pod-goes",
          "A pod that is being deleted leaves the API in the end, or is terminal and held by nothing but a finalizer. If its containers stop, that does not need the grace period to run out.");
  public static final Rule DEADLINE_ENDS_POD =
      Rule.liveness("deadline-ends-pod", "A pod with an active deadline is terminal in the end.");

  public static final Rule ENDED_POD_HOLDS_NOTHING =
      Rule.liveness("ended-pod-unmounts", "In the end a terminal pod has no volume mounted.");
  public static final Rule MIRRORS_MATCH_MANIFESTS =
      Rule.liveness(
          "mirrors-match-manifests",
          "In the end each static pod has a mirror pod, and no other mirror pod is left.");

  public static final Rule NOTHING_IS_LEFT =
      Rule.liveness(
          "nothing-is-left",
          "In the end a pod that no source holds has no sandbox, container or mount, and no entry in any component.");

  static final List<NodeRule> CHECKS =
      List.of(
          eachPod(STATUS_REACHES_API, ProgressRules::showsTheRuntime),
          eachPod(READINESS_FOLLOWS_PROBE, ProgressRules::readinessFollowsProbe),
          eachPod(UNHEALTHY_CONTAINER_GOES, ProgressRules::runsNothingUnhealthy),
          eachPod(
              IMAGE_FOLLOWS_SPEC,
              (facts, pod) ->
                  facts.containersOf(Facts.runtimeUid(pod)).stream()
                      .filter(Instance::isRunning)
                      .noneMatch(facts::hasOutdatedImage)),
          NodeRule.inTheEnd(
              WANTED_POD_RUNS, (node, state) -> wantedPodsRun(new Facts(node, state))),
          eachPod(DELETED_POD_GOES, (facts, pod) -> !pod.isDeleting() || isHeldByFinalizer(pod)),
          NodeRule.inTheEnd(
              DEADLINE_ENDS_POD,
              (node, state) ->
                  new Facts(node, state)
                      .inApi().stream()
                          .allMatch(
                              pod ->
                                  pod.spec().activeDeadline().isEmpty()
                                      || new Facts(node, state).awaitsANode(pod)
                                      || pod.status().phase().isTerminal())),
          eachPod(
              ENDED_POD_HOLDS_NOTHING,
              (facts, pod) ->
                  !pod.status().phase().isTerminal()
                      || !facts.podsWithMounts().contains(Facts.runtimeUid(pod))),
          NodeRule.inTheEnd(
              MIRRORS_MATCH_MANIFESTS,
              (node, state) -> mirrorsMatchManifests(new Facts(node, state))),
          NodeRule.inTheEnd(NOTHING_IS_LEFT, ProgressRules::nothingIsLeft));

  private ProgressRules() {}

  private static NodeRule eachPod(Rule rule, BiPredicate<Facts, Pod> holds) {
    return NodeRule.inTheEnd(
        rule,
        (node, state) -> {
          Facts facts = new Facts(node, state);
          return facts.inApi().stream()
              .allMatch(
                  pod ->
                      facts.isHeldByHook(pod) || facts.awaitsANode(pod) || holds.test(facts, pod));
        });
  }

  private static boolean showsTheRuntime(Facts facts, Pod pod) {
    for (Container container : pod.spec().allContainers()) {
      ContainerRecord real =
          facts.newest(Facts.runtimeUid(pod), container.name()).map(Instance::record).orElse(null);
      ContainerStatus shown = pod.status().container(container.name()).orElse(null);
      boolean agrees;
      // Of an instance that someone has removed, the API may know more than the runtime.
      if (real == null
          || real.is(ContainerInfo.State.CREATED)
          || !facts.latestEver(Facts.runtimeUid(pod), container.name()).equals(Optional.of(real))) {
        agrees = shown == null || !shown.isRunning();
      } else if (shown == null
          || !shown.id().equals(Optional.of(real.id()))
          || shown.restartCount() != real.info().attempt()) {
        agrees = false;
      } else {
        agrees =
            shown.state() instanceof ContainerState.Terminated exit
                ? real.is(ContainerInfo.State.EXITED) && real.exitCode() == exit.exitCode()
                : shown.isRunning() && real.is(ContainerInfo.State.RUNNING);
      }
      if (!agrees) {
        return false;
      }
    }
    return facts.state().get(facts.node().network).held().entrySet().stream()
        .filter(
            lease ->
                lease.getKey().pod().equals(Facts.runtimeUid(pod))
                    && facts.isRunning(lease.getKey()))
        .allMatch(
            lease ->
                pod.status()
                    .podIp()
                    .equals(Optional.of(PoolNetworkPlugin.addressOf(lease.getValue()))));
  }

  private static boolean readinessFollowsProbe(Facts facts, Pod pod) {
    boolean allReady = true;
    for (Container container :
        Lists.without(pod.spec().allContainers(), pod.spec()::isOrdinaryInit)) {
      boolean passes =
          facts
              .newest(Facts.runtimeUid(pod), container.name())
              .filter(
                  real -> real.isRunning() && !real.failingProbes().contains(ProbeType.READINESS))
              .isPresent();
      if (passes
          != pod.status().container(container.name()).filter(ContainerStatus::ready).isPresent()) {
        return false;
      }
      allReady &= passes;
    }
    return (allReady && pod.spec().readinessGates().stream().allMatch(pod.status()::isTrue))
        == pod.status().isReady();
  }

  private static boolean runsNothingUnhealthy(Facts facts, Pod pod) {
    return facts.containersOf(Facts.runtimeUid(pod)).stream()
        .filter(Instance::isRunning)
        .allMatch(
            real ->
                !real.failingProbes().contains(ProbeType.LIVENESS)
                    && HookRules.resultOf(real, HookType.POST_START)
                        .map(HookResult::succeeded)
                        .orElse(true)
                    && (!real.failingProbes().contains(ProbeType.STARTUP)
                        || pod.status()
                            .container(real.info().name())
                            .filter(ContainerStatus::started)
                            .isPresent()));
  }

  /** A static pod is wanted whether or not the API knows of it. */
  private static boolean wantedPodsRun(Facts facts) {
    List<PodUid> shown = facts.inApi().stream().map(Facts::runtimeUid).toList();
    return facts.inApi().stream()
            .allMatch(
                pod ->
                    facts.isHeldByHook(pod) || facts.awaitsANode(pod) || runsOrIsOver(facts, pod))
        && facts.configured().stream()
            .map(Pod::uid)
            .allMatch(
                uid ->
                    shown.contains(uid) || facts.runsAnything(uid) || facts.hasRunItsCourse(uid));
  }

  private static boolean runsOrIsOver(Facts facts, Pod pod) {
    PodUid uid = Facts.runtimeUid(pod);
    if (pod.status().phase().isTerminal()) {
      return facts.state().get(facts.node().engine).of(uid).sandboxes().stream()
          .noneMatch(each -> each.info().ready());
    }
    Predicate<Container> runs =
        container ->
            facts
                .newest(uid, container.name())
                .filter(real -> real.isRunning() && facts.isRunning(real.info().sandbox()))
                .isPresent();
    return pod.status().phase() == PodPhase.RUNNING
        && !facts.hasRunItsCourse(uid)
        && pod.spec().initContainers().stream().filter(Container::sidecar).allMatch(runs)
        && pod.spec().containers().stream().allMatch(runs.or(app -> facts.isOver(uid, app)));
  }

  private static boolean isHeldByFinalizer(Pod pod) {
    return !pod.manifest().finalizers().isEmpty()
        && pod.status().phase().isTerminal()
        && pod.deletionGracePeriod().equals(Optional.of(Duration.ZERO));
  }

  private static boolean mirrorsMatchManifests(Facts facts) {
    Set<PodUid> mirrored =
        facts.inApi().stream().flatMap(pod -> pod.mirrorOf().stream()).collect(Collectors.toSet());
    return mirrored.equals(
        facts.configured().stream()
            .filter(Pod::isStatic)
            .map(Pod::uid)
            .collect(Collectors.toSet()));
  }

  private static boolean nothingIsLeft(ExploredNode node, State state) {
    List<PodUid> configured = new Facts(node, state).configured().stream().map(Pod::uid).toList();
    Stream<PodUid> keyed =
        Stream.of(
                state.get(node.engine).sandboxes().stream()
                    .map(each -> each.info().id().pod())
                    .toList(),
                new Facts(node, state).podsWithMounts(),
                state.get(node.workers).keySet(),
                state.get(node.backOffs).keySet(),
                state.get(node.cache).keySet(),
                state.get(node.statuses).keySet(),
                state.get(node.probeResults).keySet())
            .flatMap(Collection::stream);
    return keyed.allMatch(configured::contains)
        && isNothingStagedInVain(node, state, configured)
        && state.get(node.slots).values().stream().allMatch(configured::containsAll)
        && state.get(node.readiness).keySet().stream()
            .map(SandboxId::pod)
            .allMatch(configured::contains);
  }

  private static boolean isNothingStagedInVain(
      ExploredNode node, State state, List<PodUid> configured) {
    StagedVolumes staged = node.staged;
    return staged == null
        || (configured.containsAll(state.get(staged.states).desired().keySet())
            && state.get(staged.driver).stream()
                .allMatch(
                    mount ->
                        configured.stream()
                            .anyMatch(pod -> node.specOf(pod).volumes().contains(mount.volume()))));
  }
}

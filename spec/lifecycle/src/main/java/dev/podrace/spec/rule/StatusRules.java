package dev.podrace.spec.rule;

import dev.podrace.explorer.Call;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.worker.PodWorker;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.Facts;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * Rules about what the API shows. What the collector of a lost node's pods writes is not judged.
 */
public final class StatusRules {
  public static final Rule TERMINAL_IS_NOT_READY =
      Rule.safety(
          "terminal-is-not-ready",
          "A pod with a terminal phase has Ready and ContainersReady false, in the same version of its object.");

  public static final Rule TERMINAL_MEANS_STOPPED =
      Rule.safety(
          "terminal-means-stopped",
          "A pod with a terminal phase shows no running container; unless it is a mirror pod, it has none and no longer counts for admission.");

  public static final Rule READY_MATCHES_CONTAINERS =
      Rule.safety(
          "ready-matches-containers",
          "A pod is Ready only if all its app containers and sidecars are ready, and such a container is ready only if it runs and has started.");

  public static final Rule HISTORY_IS_KEPT =
      Rule.safety(
          "history-is-kept",
          "A terminal phase never changes. Unless the pod is a mirror pod, no restart count or observed generation falls, no IP is cleared, and no exit that the policy makes final is taken back.");

  public static final Rule OUTCOME_IS_OBSERVED =
      Rule.safety(
          "outcome-is-observed",
          "A pod that ends with no reason in its status is Succeeded if each of its app containers last exited with 0, and Failed if not. An exit that someone removed before the API showed it may count as a failure.");

  public static final Rule POLICY_DECIDES_THE_END =
      Rule.safety(
          "policy-decides-the-end",
          "Unless it is deleted or has a reason in its status, a pod ends only when the restart policy, or its containers' own rules, restart nothing.");

  public static final Rule STATUS_IS_THE_PODS_OWN =
      Rule.safety(
          "status-is-the-pods-own",
          "A pod's status names no container of another pod, even one of the same name.");

  public static final Rule DELETE_AFTER_RELEASE =
      Rule.safety(
          "delete-after-release",
          "The kubelet deletes a pod's object only if that was asked for, its phase is terminal, and it holds no container, address or volume.");

  public static final Rule MIRROR_OUTLIVES_CONTAINERS =
      Rule.safety(
          "mirror-outlives-containers",
          "While a static pod's containers run, the kubelet keeps its mirror pod, unless that is terminal or a user has deleted it.");

  static final List<NodeRule> CHECKS =
      List.of(
          eachPod(
              TERMINAL_IS_NOT_READY,
              (facts, pod) -> !isTerminal(pod) || !isReadyInAnyWay(pod.status())),
          eachPod(
              TERMINAL_MEANS_STOPPED, (facts, pod) -> !isTerminal(pod) || isStopped(facts, pod)),
          eachPod(READY_MATCHES_CONTAINERS, (facts, pod) -> readyMatchesContainers(pod)),
          neverPatches(
              HISTORY_IS_KEPT, (facts, change) -> rewritesHistory(change.pod(), change.next())),
          neverPatches(OUTCOME_IS_OBSERVED, StatusRules::misreportsTheOutcome),
          eachPod(POLICY_DECIDES_THE_END, (facts, pod) -> !isTerminal(pod) || mayHaveEnded(pod)),
          eachPod(
              STATUS_IS_THE_PODS_OWN,
              (facts, pod) ->
                  pod.status().allContainerStatuses().stream()
                      .flatMap(container -> container.id().stream())
                      .allMatch(container -> container.pod().equals(Facts.runtimeUid(pod)))),
          neverDeletes(
              DELETE_AFTER_RELEASE,
              (facts, pod) -> pod.mirrorOf().isEmpty() && !isReleased(facts, pod)),
          neverDeletes(
              MIRROR_OUTLIVES_CONTAINERS,
              (facts, pod) ->
                  pod.mirrorOf().filter(facts::runsAnything).isPresent()
                      && !pod.isDeleting()
                      && !isTerminal(pod)));

  private record Patch(Pod pod, PodStatus next) {}

  private StatusRules() {}

  private static NodeRule eachPod(Rule rule, BiPredicate<Facts, Pod> holds) {
    return NodeRule.invariant(
        rule,
        (node, state) -> {
          Facts facts = new Facts(node, state);
          return facts.inApi().stream()
              .allMatch(pod -> Facts.isCollected(pod) || holds.test(facts, pod));
        });
  }

  private static NodeRule neverPatches(Rule rule, BiPredicate<Facts, Patch> forbidden) {
    return neverCalls(
        rule,
        Calls.to(ApiServer::patchStatus),
        (facts, call) ->
            pod -> forbidden.test(facts, new Patch(pod, call.argument(2, PodStatus.class))));
  }

  private static NodeRule neverDeletes(Rule rule, BiPredicate<Facts, Pod> forbidden) {
    return neverCalls(
        rule, Calls.to(ApiServer::deletePod), (facts, call) -> pod -> forbidden.test(facts, pod));
  }

  private static NodeRule neverCalls(
      Rule rule, Calls calls, BiFunction<Facts, Call, Predicate<Pod>> forbidden) {
    return new NodeRule(
        rule,
        (node, id) ->
            node.model.never(
                id,
                calls,
                (event, before) -> {
                  Facts facts = new Facts(node, before);
                  return node.isKubelet(event.actor())
                      && !event.failed()
                      && facts
                          .targetOf(event.call())
                          .filter(forbidden.apply(facts, event.call()))
                          .isPresent();
                }));
  }

  private static boolean isTerminal(Pod pod) {
    return pod.status().phase().isTerminal();
  }

  private static boolean isReadyInAnyWay(PodStatus status) {
    return status.isReady() || status.isTrue(PodCondition.CONTAINERS_READY);
  }

  /** A static pod whose manifest is put back runs again beside its old mirror pod, for a moment. */
  private static boolean isStopped(Facts facts, Pod pod) {
    if (pod.status().allContainerStatuses().stream().anyMatch(ContainerStatus::isRunning)) {
      return false;
    }
    if (pod.mirrorOf().isPresent()) {
      return true;
    }
    // After a restart the new worker terminates the pod once more, and starts nothing.
    PodWorker worker = facts.state().get(facts.node().workers).get(pod.uid());
    return !facts.runsAnything(pod.uid())
        && (worker == null || !worker.couldHaveRunningContainers() || isTerminal(worker.pod()));
  }

  private static boolean readyMatchesContainers(Pod pod) {
    List<Optional<ContainerStatus>> serving =
        pod.spec().allContainers().stream()
            .filter(each -> !pod.spec().isOrdinaryInit(each))
            .map(each -> pod.status().container(each.name()))
            .toList();
    boolean allReady =
        serving.stream().allMatch(each -> each.filter(ContainerStatus::ready).isPresent());
    return (allReady || !isReadyInAnyWay(pod.status()))
        && serving.stream()
            .flatMap(Optional::stream)
            .allMatch(each -> !each.ready() || (each.isRunning() && each.started()));
  }

  private static boolean rewritesHistory(Pod pod, PodStatus next) {
    PodStatus old = pod.status();
    if (isTerminal(pod) && next.phase() != old.phase()) {
      return true;
    }
    if (pod.mirrorOf().isPresent()) {
      return false;
    }
    for (ContainerStatus was : old.allContainerStatuses()) {
      ContainerStatus is = next.container(was.name()).orElse(null);
      boolean over =
          old.containerStatuses().contains(was)
              && was.state() instanceof ContainerState.Terminated exit
              && Facts.isFinal(pod.spec(), was.name(), exit.exitCode());
      if (is == null
          || is.restartCount() < was.restartCount()
          || (over && !is.state().equals(was.state()))) {
        return true;
      }
    }
    return (old.podIp().isPresent() && next.podIp().isEmpty())
        || next.observedGeneration() < old.observedGeneration()
        || next.observedGeneration() > pod.generation();
  }

  private static boolean misreportsTheOutcome(Facts facts, Patch patch) {
    Pod pod = patch.pod();
    // A static pod's containers go with its manifest, so the runtime cannot testify for it.
    if (isTerminal(pod)
        || !patch.next().phase().isTerminal()
        || hasReason(patch.next())
        || pod.mirrorOf().isPresent()) {
      return false;
    }
    boolean claimsSuccess = patch.next().phase() == PodPhase.SUCCEEDED;
    Predicate<ContainerRecord> knowable =
        last ->
            !facts.state().get(facts.node().removed).has(last.id())
                || pod.status()
                    .container(last.info().name())
                    .filter(
                        shown -> shown.hasSucceeded() && shown.id().equals(Optional.of(last.id())))
                    .isPresent();
    boolean succeeded =
        pod.spec().containers().stream()
            .map(app -> facts.latestEver(pod.uid(), app.name()))
            .allMatch(
                last ->
                    last.filter(each -> each.is(ContainerInfo.State.EXITED) && each.exitCode() == 0)
                        .filter(each -> claimsSuccess || knowable.test(each))
                        .isPresent());
    return succeeded != claimsSuccess;
  }

  private static boolean mayHaveEnded(Pod pod) {
    PodSpec spec = pod.spec();
    Predicate<ContainerStatus> isOver =
        each ->
            each.state() instanceof ContainerState.Terminated exit
                && Facts.isFinal(spec, each.name(), exit.exitCode());
    return hasReason(pod.status())
        || pod.isDeleting()
        || spec.restartPolicy() == RestartPolicy.NEVER
        || pod.status().containerStatuses().stream().allMatch(isOver)
        || pod.status().initContainerStatuses().stream()
            .anyMatch(isOver.and(each -> !each.hasSucceeded()));
  }

  /** The rule {@code reason-has-a-cause} judges it. */
  private static boolean hasReason(PodStatus status) {
    return status.phase() == PodPhase.FAILED && !status.reason().isEmpty();
  }

  private static boolean isReleased(Facts facts, Pod pod) {
    return pod.isDeleting()
        && isTerminal(pod)
        && !facts.runsAnything(pod.uid())
        && !facts.holdsAddress(pod.uid())
        && !facts.podsWithMounts().contains(pod.uid());
  }
}

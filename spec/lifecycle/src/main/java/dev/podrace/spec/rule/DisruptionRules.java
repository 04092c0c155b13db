package dev.podrace.spec.rule;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.Monitor;
import dev.podrace.explorer.State;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.memory.EngineState.Instance;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.Kill;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Refusal;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.NodeState;
import dev.podrace.model.worker.PodWorker;
import dev.podrace.model.worker.PodWorkers;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Facts;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * Rules about pods that the kubelet ends for the node's sake, and about changes to a running pod.
 */
public final class DisruptionRules {
  public static final Rule EVICTION_HAS_A_CAUSE =
      Rule.safety(
          "eviction-has-a-cause",
          "A pod is evicted only for its own storage, or for pressure that it causes or a critical pod does, and preempted only for a critical pod that waits. A critical pod is ended only by a shutdown, after all others.");
  public static final Rule EVICTION_IS_URGENT =
      Rule.safety(
          "eviction-is-urgent",
          "A pod that the kubelet evicts gets 1 s to stop, whatever its grace period.");
  public static final Rule REASON_HAS_A_CAUSE =
      Rule.safety(
          "reason-has-a-cause",
          "A pod turns Failed with a reason only if its deadline has passed, admission has refused it, or the kubelet has ended it for that reason.");
  public static final Rule KILL_IS_REPORTED =
      Rule.safety(
          "kill-is-reported",
          "A pod whose app the kubelet has stopped for its own reason turns Failed with that reason, and with DisruptionTarget unless it was the pod's own doing.");
  public static final Rule DISRUPTION_TARGET_COMES_LAST =
      Rule.safety(
          "disruption-target-comes-last",
          "The kubelet writes DisruptionTarget only with a terminal phase.");
  public static final Rule STRAIN_IS_RELIEVED =
      Rule.liveness(
          "strain-is-relieved",
          "In the end no pod runs on a node that shuts down, and none but a critical one that exhausts the node or its own storage.");
  public static final Rule EDITS_ARE_OBSERVED =
      Rule.liveness(
          "edits-are-observed",
          "In the end a running pod shows its latest generation as observed, and each of its ephemeral containers as the runtime has it, started.");
  public static final Rule RESIZE_SETTLES =
      Rule.liveness(
          "resize-settles",
          "In the end no resize is in progress, and a running container has and shows its spec's requests, unless they do not fit and the pod says that it waits.");

  static final List<NodeRule> CHECKS =
      List.of(
          NodeRule.neverCalls(
              EVICTION_HAS_A_CAUSE,
              Calls.to(PodWorkers::kill),
              (facts, call) -> !hasCause(facts, Facts.podOf(call), call.argument(1, Kill.class))),
          new NodeRule(REASON_HAS_A_CAUSE, DisruptionRules::reasonHasACause),
          NodeRule.invariant(
              EVICTION_IS_URGENT,
              (node, state) ->
                  state.get(node.workers).values().stream()
                      .filter(
                          worker ->
                              worker
                                  .kill()
                                  .filter(why -> why.reason() == PodEvent.Reason.EVICTED)
                                  .isPresent())
                      .allMatch(worker -> worker.gracePeriod().orElseThrow().toSeconds() <= 1)),
          new NodeRule(KILL_IS_REPORTED, DisruptionRules::killIsReported),
          NodeRule.neverCalls(
              DISRUPTION_TARGET_COMES_LAST,
              Calls.to(ApiServer::patchStatus),
              (facts, call) -> {
                PodStatus status = call.argument(2, PodStatus.class);
                return status.isTrue(PodCondition.DISRUPTION_TARGET)
                    && !status.phase().isTerminal();
              }),
          NodeRule.inTheEnd(STRAIN_IS_RELIEVED, DisruptionRules::strainIsRelieved),
          eachRunningPod(EDITS_ARE_OBSERVED, DisruptionRules::showsItsEdits),
          eachRunningPod(RESIZE_SETTLES, DisruptionRules::hasItsSize));

  private DisruptionRules() {}

  private static NodeRule eachRunningPod(Rule rule, BiPredicate<Facts, Pod> holds) {
    return NodeRule.inTheEnd(
        rule,
        (node, state) -> {
          Facts facts = new Facts(node, state);
          return facts.inApi().stream()
              .allMatch(
                  pod ->
                      pod.generation() == 0
                          || pod.status().phase() != PodPhase.RUNNING
                          || facts.isHeldByHook(pod)
                          || holds.test(facts, pod));
        });
  }

  private static boolean hasCause(Facts facts, PodUid victim, Kill why) {
    NodeState node = facts.state().get(facts.node().strains);
    Predicate<PodUid> isCritical =
        uid ->
            facts.node().pods.stream().anyMatch(pod -> pod.uid().equals(uid) && pod.isCritical());
    if (why.equals(Kill.SHUTDOWN)) {
      return node.shuttingDown()
          && (!isCritical.test(victim)
              || facts.node().pods.stream()
                  .noneMatch(
                      pod ->
                          !pod.isCritical()
                              && facts.runsAnything(pod.uid())
                              && facts.workerOf(pod.uid()).isPresent()));
    }
    if (why.equals(Kill.PREEMPTION)) {
      return !isCritical.test(victim)
          && (facts.node().lanes.containsKey("make room in place of " + victim)
              || facts.node().pods.stream()
                  .anyMatch(pod -> pod.isCritical() && facts.workerOf(pod.uid()).isEmpty()));
    }
    return !isCritical.test(victim)
        && (why.equals(Kill.STORAGE_LIMIT)
            ? node.overStorageLimit().contains(victim)
            : node.pressing().contains(victim) || node.pressing().stream().anyMatch(isCritical));
  }

  /** A new mirror pod repeats the reason that the last one showed, whose cause may be forgotten. */
  private static void reasonHasACause(ExploredNode node, String id) {
    Calls writes = Calls.to(ApiServer::patchStatus);
    Monitor<PersistentMap<PodUid, String>> shown =
        node.model.monitor(
            "reasons that mirror pods have shown",
            PersistentMap.<PodUid, String>empty(),
            writes.orTo(PodWorkers::forget).and(any -> node.mayHaveStaticPods()),
            (reasons, event, before) -> {
              if (!writes.test(event.call())) {
                return reasons.without(Facts.podOf(event.call()));
              }
              String reason = event.call().argument(2, PodStatus.class).reason();
              return reason.isEmpty()
                  ? reasons
                  : new Facts(node, before)
                      .targetOf(event.call())
                      .flatMap(Pod::mirrorOf)
                      .map(pod -> reasons.with(pod, reason))
                      .orElse(reasons);
            });
    node.model.never(
        id,
        writes,
        (event, before) -> {
          Facts facts = new Facts(node, before);
          PodStatus next = event.call().argument(2, PodStatus.class);
          return node.isKubelet(event.actor())
              && facts
                  .targetOf(event.call())
                  .filter(pod -> !pod.status().phase().isTerminal())
                  .map(Facts::runtimeUid)
                  .filter(pod -> !isJustified(facts, pod, next))
                  .filter(pod -> !next.reason().equals(before.get(shown).get(pod)))
                  .isPresent();
        });
  }

  private static boolean isJustified(Facts facts, PodUid pod, PodStatus next) {
    String reason = next.reason();
    return reason.isEmpty()
        || (next.phase() == PodPhase.FAILED
            && (facts
                    .killOf(pod)
                    .filter(
                        why ->
                            why.reason().apiName().equals(reason)
                                && (why.isDisruption()
                                    || why.isUrgent()
                                    || wasRefusable(facts, pod)))
                    .isPresent()
                || (reason.equals(PodEvent.Reason.DEADLINE_EXCEEDED.apiName())
                    && facts.isPastDeadline(pod))
                || (Refusal.REASONS.stream().anyMatch(each -> each.apiName().equals(reason))
                    && !facts.runsAnything(pod)
                    && wasRefusable(facts, pod))));
  }

  private static boolean wasRefusable(Facts facts, PodUid pod) {
    NodeState node = facts.state().get(facts.node().strains);
    return !facts.node().capacity.equals(Resources.UNLIMITED)
        || node.shuttingDown()
        || !node.pressing().isEmpty()
        || node.unfit().containsKey(pod);
  }

  /** The request lives in memory, so a restart takes it back. */
  private static void killIsReported(ExploredNode node, String id) {
    Predicate<Call> restart = node.kubelet.restarts();
    Monitor<PersistentMap<PodUid, Kill>> stopped =
        node.model.monitor(
            "pods whose app a kill has stopped",
            PersistentMap.<PodUid, Kill>empty(),
            Calls.to(ProcessHost::beginStopContainer).orTo(PodWorkers::forget).or(restart),
            (kills, event, before) -> {
              if (restart.test(event.call())) {
                return PersistentMap.empty();
              }
              PodUid pod = Facts.podOf(event.call());
              Facts facts = new Facts(node, before);
              if (!(event.call().arguments().get(0) instanceof ContainerId container)) {
                return kills.without(pod);
              }
              return facts
                  .workerOf(pod)
                  .filter(worker -> worker.state() == PodWorker.State.TERMINATING)
                  .flatMap(PodWorker::kill)
                  .filter(
                      any ->
                          before
                              .get(node.engine)
                              .container(container)
                              .filter(
                                  each ->
                                      each.isRunning()
                                          && node.specOf(pod).containers().stream()
                                              .anyMatch(
                                                  app -> app.name().equals(each.info().name())))
                              .isPresent())
                  .map(why -> kills.with(pod, why))
                  .orElse(kills);
            });
    node.model.never(
        id,
        Calls.to(ApiServer::patchStatus),
        (event, before) -> {
          PodStatus next = event.call().argument(2, PodStatus.class);
          return node.isKubelet(event.actor())
              && next.phase().isTerminal()
              && new Facts(node, before)
                  .targetOf(event.call())
                  .filter(pod -> !pod.status().phase().isTerminal())
                  .map(pod -> before.get(stopped).get(Facts.runtimeUid(pod)))
                  .filter(
                      why ->
                          !next.reason().equals(why.reason().apiName())
                              || next.isTrue(PodCondition.DISRUPTION_TARGET) != why.isDisruption())
                  .isPresent();
        });
  }

  private static boolean strainIsRelieved(ExploredNode node, State state) {
    NodeState strains = state.get(node.strains);
    return node.pods.stream()
        .filter(
            pod ->
                strains.shuttingDown()
                    || (!pod.isCritical()
                        && Lists.concat(strains.pressing(), strains.overStorageLimit())
                            .contains(pod.uid())))
        .noneMatch(pod -> new Facts(node, state).runsAnything(pod.uid()));
  }

  private static boolean showsItsEdits(Facts facts, Pod pod) {
    return pod.status().observedGeneration() == pod.generation()
        && pod.spec().ephemeralContainers().stream()
            .allMatch(
                each ->
                    pod.status()
                        .container(each.name())
                        .filter(
                            shown ->
                                facts
                                        .newest(pod.uid(), each.name())
                                        .filter(Instance::isRunning)
                                        .isPresent()
                                    ? shown.isRunning()
                                    : shown.isTerminated())
                        .isPresent());
  }

  private static boolean hasItsSize(Facts facts, Pod pod) {
    Resources others =
        facts.inApi().stream()
            .filter(other -> !other.equals(pod))
            .flatMap(other -> facts.containersOf(Facts.runtimeUid(other)).stream())
            .filter(Instance::isRunning)
            .flatMap(each -> each.record().requests().stream())
            .reduce(Resources.NONE, Resources::plus);
    Resources total = others.plus(pod.spec().requests());
    boolean fits = total.max(facts.node().capacity).equals(facts.node().capacity);
    if (pod.status().isTrue(PodCondition.RESIZE_IN_PROGRESS)
        || pod.status().isTrue(PodCondition.RESIZE_PENDING) == fits) {
      return false;
    }
    return facts.containersOf(pod.uid()).stream()
        .filter(Instance::isRunning)
        .map(Instance::record)
        .allMatch(
            real ->
                real.requests()
                        .equals(
                            pod.status()
                                .container(real.info().name())
                                .flatMap(ContainerStatus::requests))
                    && (!fits
                        || real.requests()
                            .orElse(Resources.NONE)
                            .equals(
                                pod.spec()
                                    .container(real.info().name())
                                    .map(Container::requests)
                                    .orElseThrow())));
  }
}

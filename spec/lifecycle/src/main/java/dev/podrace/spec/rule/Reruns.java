package dev.podrace.spec.rule;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.Monitor;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.status.Observation;
import dev.podrace.model.status.StatusStore;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Facts;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Judges the starts of containers that may run only once. */
final class Reruns {
  private Reruns() {}

  static void needAnExcuse(ExploredNode node, String id) {
    Predicate<Call> restarts = node.kubelet.restarts();
    Monitor<List<ContainerId>> forgotten =
        node.model.monitor(
            "runs that neither the API nor the kubelet knows of",
            List.of(),
            restarts.or(Calls.to(StatusStore::setPodStatus)),
            (runs, event, before) ->
                restarts.test(event.call())
                    ? runsNotInTheApi(new Facts(node, before))
                    : Lists.without(
                        runs, run -> shows(event.call().argument(1, Observation.class), run)));
    ContainerRules.neverStarts(
        node,
        id,
        (facts, starting) ->
            onlyRuns(facts, starting.id().pod())
                .filter(
                    run ->
                        !run.id().equals(starting.id())
                            && run.name().equals(starting.name())
                            && imageOf(facts, run).equals(imageOf(facts, starting)))
                .anyMatch(
                    run ->
                        !facts.state().get(node.removed).has(run.id())
                            || !facts.state().get(forgotten).contains(run.id())));
  }

  /** A mirror pod may be of an earlier life of its static pod, so it is no evidence. */
  private static List<ContainerId> runsNotInTheApi(Facts facts) {
    return facts.node().pods.stream()
        .flatMap(pod -> onlyRuns(facts, pod.uid()))
        .filter(
            run ->
                facts.inApi().stream()
                    .filter(pod -> pod.uid().equals(run.id().pod()))
                    .flatMap(pod -> pod.status().container(run.name()).stream())
                    .noneMatch(shown -> shown.isRunning() || shown.isTerminated()))
        .map(ContainerInfo::id)
        .toList();
  }

  private static Optional<String> imageOf(Facts facts, ContainerInfo run) {
    return Lists.last(facts.everOf(run.id().pod()), each -> each.id().equals(run.id()))
        .map(ContainerRecord::image);
  }

  private static boolean shows(Observation seen, ContainerId run) {
    return seen.runtime().containers().stream().anyMatch(each -> each.id().equals(run));
  }

  /** Returns the instances that have been started, of containers that may not run again. */
  private static Stream<ContainerInfo> onlyRuns(Facts facts, PodUid pod) {
    PodSpec spec = facts.node().specOf(pod);
    return spec.allContainers().stream().noneMatch(each -> Facts.runsOnce(spec, each.name()))
            && spec.ephemeralContainers().isEmpty()
        ? Stream.empty()
        : facts.everOf(pod).stream()
            .map(ContainerRecord::info)
            .filter(each -> each.state() != ContainerInfo.State.CREATED)
            .filter(each -> Facts.runsOnce(spec, each.name()));
  }
}

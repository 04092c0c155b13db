package dev.podrace.audit.conform;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.status.StoredStatus;
import dev.podrace.spec.world.ExploredNode;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * A real kubelet computes a status well before it writes it, which the search's atomic writer does
 * not. Each of these is a status that went out although something had changed in between.
 */
final class LateWrites {
  private LateWrites() {}

  static void addTo(ExploredNode node, List<Version> versions, Cursor cursor) {
    Pod pod = node.pods.get(0);
    if (pod.spec().activeDeadline().isPresent() && !pod.isStatic()) {
      // Only at the write does it ask whether containers could be running.
      add(
          node,
          cursor,
          "a status is written after its containers have stopped",
          (stored, inApi) ->
              stored.pod().status().phase().isTerminal()
                  ? new StoredStatus(stored.pod(), StoredStatus.Progress.STOPPED).patchFor(inApi)
                  : Optional.empty());
    }
    if (!pod.spec().readinessGates().isEmpty()) {
      for (int back : List.of(2, 3)) {
        add(
            node,
            cursor,
            "Ready is written by the readiness gates of " + back + " versions before",
            (stored, inApi) -> {
              PodStatus earlier = versions.get(Math.max(0, cursor.position() - back)).status();
              return stored.patchFor(
                  inApi.withConditions(
                      Lists.without(
                          earlier.conditions(),
                          each -> !pod.spec().readinessGates().contains(each.type()))));
            });
      }
    }
  }

  private static void add(
      ExploredNode node,
      Cursor cursor,
      String name,
      BiFunction<StoredStatus, PodStatus, Optional<PodStatus>> patchOf) {
    Pod pod = node.pods.get(0);
    ApiServer api = node.api.proxy();
    node.model.disturbance(
        name,
        () ->
            api.getPod(pod.name())
                .ifPresent(
                    inApi ->
                        node.statuses
                            .proxy()
                            .get(pod.uid())
                            .filter(stored -> !stored.pod().status().equals(PodStatus.UNREPORTED))
                            .flatMap(stored -> patchOf.apply(stored, inApi.status()))
                            .ifPresent(
                                patch -> {
                                  cursor.awaitTurnOf(patch);
                                  api.patchStatus(pod.name(), inApi.uid(), patch);
                                })));
  }
}

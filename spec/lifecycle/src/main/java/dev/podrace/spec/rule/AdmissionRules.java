package dev.podrace.spec.rule;

import dev.podrace.explorer.Monitor;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.worker.PodWorker;
import dev.podrace.model.worker.PodWorkers;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Facts;
import java.util.List;
import java.util.function.Predicate;

/** The rule against refusing a pod that fits. {@code within-capacity} is its counterpart. */
public final class AdmissionRules {
  public static final Rule REFUSAL_IS_FAIR =
      Rule.safety(
          "refusal-is-fair",
          "Admission refuses a pod only if it does not fit beside those that were admitted, and were not yet terminal in the API when it was created. A critical pod is refused only if it does not fit beside other critical pods.");

  static final List<NodeRule> CHECKS =
      List.of(new NodeRule(REFUSAL_IS_FAIR, AdmissionRules::refusalIsFair));

  private AdmissionRules() {}

  private static void refusalIsFair(ExploredNode node, String id) {
    // On a node with no limit nothing is remembered, and every refusal is unfair.
    boolean limited = !node.capacity.equals(Resources.UNLIMITED);
    Monitor<List<PodUid>> admitted =
        node.model.monitor(
            "pods that have been admitted",
            List.of(),
            Calls.to(PodWorkers::add),
            (pods, event, before) -> {
              PodWorker worker = event.call().argument(0, PodWorker.class);
              return limited && worker.gracePeriod().isEmpty()
                  ? Lists.plus(pods, worker.pod().uid()).stream().sorted().distinct().toList()
                  : pods;
            });
    Monitor<PersistentMap<PodName, List<PodUid>>> endedBefore =
        node.model.monitor(
            "pods that had ended when another was created",
            PersistentMap.<PodName, List<PodUid>>empty(),
            Calls.to(ApiServer::createPod),
            (known, event, before) ->
                limited
                    ? known.with(
                        event.call().argument(0, PodManifest.class).name(),
                        before.get(node.api).list().stream()
                            .filter(pod -> pod.status().phase().isTerminal())
                            .map(Facts::runtimeUid)
                            .toList())
                    : known);
    node.model.never(
        id,
        ReportingRules.events(node, PodEvent.Reason.OUT_OF_CPU)
            .or(ReportingRules.events(node, PodEvent.Reason.OUT_OF_MEMORY)),
        (event, before) -> {
          PodEvent refusal = event.call().argument(0, PodEvent.class);
          if (before.get(node.strains).unfit().containsKey(refusal.pod())) {
            return false;
          }
          Predicate<PodUid> isCritical =
              uid -> node.pods.stream().anyMatch(pod -> pod.uid().equals(uid) && pod.isCritical());
          List<PodUid> ended = before.get(endedBefore).getOrDefault(refusal.podName(), List.of());
          Resources total =
              before.get(admitted).stream()
                  .filter(other -> !other.equals(refusal.pod()) && !ended.contains(other))
                  .filter(other -> isCritical.test(other) || !isCritical.test(refusal.pod()))
                  .map(other -> node.specOf(other).requests())
                  .reduce(node.specOf(refusal.pod()).requests(), Resources::plus);
          return total.milliCpu() <= node.capacity.milliCpu()
              && total.memoryBytes() <= node.capacity.memoryBytes();
        });
  }
}

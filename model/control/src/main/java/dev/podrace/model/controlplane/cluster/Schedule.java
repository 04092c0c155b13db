package dev.podrace.model.controlplane.cluster;

import dev.podrace.model.api.tree.Conditions;
import dev.podrace.model.api.tree.Keys;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.Retry;
import dev.podrace.model.controlplane.manager.Edit;
import dev.podrace.model.controlplane.manager.Manager;
import dev.podrace.model.controlplane.manager.Pods;
import dev.podrace.model.controlplane.manager.Sync;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Binds each pod that has no node to the best one that fits, or says why none does. */
public record Schedule() implements Sync {
  @Override
  public void sync(Manager parts) {
    List<Tree> waiting =
        parts.pods().find(Keys.node("")).stream()
            .filter(
                pod ->
                    Pods.isActive(pod)
                        && pod.at("spec.schedulingGates").isEmpty()
                        && pod.at("spec.schedulerName")
                            .orElse("default-scheduler")
                            .is("default-scheduler"))
            .sorted(
                Comparator.comparingLong((Tree pod) -> -pod.at("spec.priority").number())
                    .thenComparingLong(Meta::version))
            .toList();
    if (waiting.isEmpty()) {
      return;
    }
    Hosts hosts = new Hosts(parts);
    for (Tree pod : waiting) {
      Map<String, Integer> refusals = new TreeMap<>();
      Optional<Host> host = hosts.best(pod, refusal -> refusals.merge(refusal, 1, Integer::sum));
      if (host.isPresent()) {
        String node = Meta.name(host.get().node);
        parts.patch(Resources.PODS, pod, new Edit.Bind(node));
        host.get().add(pod);
        parts.tell(pod, "Scheduled", "Successfully assigned " + Meta.key(pod) + " to " + node);
      } else {
        refuse(
            parts,
            pod,
            refusals.isEmpty()
                ? "no nodes available to schedule pods"
                : refusals.entrySet().stream()
                    .map(each -> each.getValue() + " " + each.getKey())
                    .collect(
                        Collectors.joining(
                            ", ", "0/" + hosts.size() + " nodes are available: ", ".")));
      }
    }
  }

  private static void refuse(Manager parts, Tree pod, String why) {
    if (!Conditions.of(pod, "PodScheduled").get("message").is(why)) {
      Retry.unlessGone(
          () ->
              parts
                  .pods()
                  .patchStatus(
                      Meta.target(pod),
                      new Edit.Condition(
                          Conditions.of("PodScheduled", false, "Unschedulable", why),
                          parts.now())));
      parts.recorder().record(pod, true, "FailedScheduling", why);
    }
  }
}

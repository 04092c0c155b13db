package dev.podrace.model.controlplane.cluster;

import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.tree.Conditions;
import dev.podrace.model.api.tree.Keys;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Times;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.Retry;
import dev.podrace.model.controlplane.manager.Edit;
import dev.podrace.model.controlplane.manager.Manager;
import dev.podrace.model.controlplane.manager.NodeFit;
import dev.podrace.model.controlplane.manager.Sync;
import java.time.Duration;
import java.util.Optional;

/** Deletes the pods that do not tolerate their node's taints, or no longer do. */
public record EvictPods(String node) implements Sync {
  private static final Duration QUARANTINE = Duration.ofSeconds(40);

  @Override
  public void sync(Manager parts) {
    Optional<Tree> found = parts.view(Resources.NODES).get(Name.of(node));
    if (found.isEmpty()) {
      parts.wakeups().wakeWithin(QUARANTINE, new Collect(node));
      return;
    }
    for (Tree taint :
        found
            .get()
            .at("spec.taints")
            .filter(each -> each.get("effect").is("NoExecute") && each.has("timeAdded"))
            .items()) {
      for (Tree pod : parts.pods().find(Keys.node(node))) {
        Optional<Tree> toleration =
            pod.at("spec.tolerations").stream()
                .filter(each -> NodeFit.tolerates(each, taint))
                .findFirst();
        Tree seconds = toleration.map(each -> each.get("tolerationSeconds")).orElse(Tree.of(0));
        if (!Meta.isDeleting(pod)
            && seconds.isSet()
            && parts.hasCome(
                Math.max(Times.parse(taint.get("timeAdded")), Meta.created(pod)) + seconds.number(),
                this)) {
          mark(
              parts,
              pod,
              "DeletionByTaintManager",
              "Taint manager: deleting due to NoExecute taint");
          parts.tell(pod, "TaintManagerEviction", "Marking for deletion Pod " + Meta.key(pod));
          parts.delete(Resources.PODS, pod);
        }
      }
    }
  }

  private static void mark(Manager parts, Tree pod, String reason, String message) {
    Retry.unlessGone(
        () ->
            parts
                .pods()
                .patchStatus(
                    Meta.target(pod),
                    new Edit.Condition(
                        Conditions.of("DisruptionTarget", true, reason, message), parts.now())));
  }

  /** Fails and removes the pods of a node that is still gone. No kubelet would ever do it. */
  public record Collect(String node) implements Sync {
    @Override
    public void sync(Manager parts) {
      if (parts.view(Resources.NODES).get(Name.of(node)).isPresent()) {
        return;
      }
      for (Tree pod : parts.pods().find(Keys.node(node))) {
        if (!Meta.isTerminal(pod)) {
          mark(parts, pod, "DeletionByPodGC", "PodGC: node no longer exists");
          Retry.unlessGone(
              () ->
                  parts
                      .pods()
                      .patchStatus(
                          Meta.target(pod), new Edit.Set("status.phase", Tree.of("Failed"))));
        }
        Retry.unlessGone(() -> parts.pods().delete(Meta.target(pod), Deletion.NOW));
      }
    }
  }
}

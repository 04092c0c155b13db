package dev.podrace.model.controlplane.cluster;

import dev.podrace.model.api.Name;
import dev.podrace.model.api.View;
import dev.podrace.model.api.tree.Conditions;
import dev.podrace.model.api.tree.Keys;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Times;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.Retry;
import dev.podrace.model.controlplane.manager.Edit;
import dev.podrace.model.controlplane.manager.Manager;
import dev.podrace.model.controlplane.manager.Pods;
import dev.podrace.model.controlplane.manager.Sync;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Marks a node whose lease has run out, and keeps the taints that go with its state. */
public record SyncNode(String name) implements Sync {
  public static final String LEASES = "kube-node-lease";
  private static final long GRACE = 50;
  private static final String TAINT = "node.kubernetes.io/";
  private static final List<String> OURS =
      List.of(TAINT + "unreachable", TAINT + "not-ready", TAINT + "unschedulable");

  @Override
  public void sync(Manager parts) {
    View<Tree> nodes = parts.view(Resources.NODES);
    Tree node = Tree.of(nodes.get(Name.of(name)));
    if (!node.exists()) {
      return;
    }
    Tree lease = Tree.of(parts.view(Resources.LEASES).get(new Name(LEASES, name)));
    Tree ready = Conditions.of(node, "Ready");
    long heard =
        Math.max(
            Math.max(Meta.created(node), Times.parse(ready.get("lastHeartbeatTime"))),
            Times.parse(lease.at("spec.renewTime")));
    if (!ready.get("status").is("Unknown") && parts.hasCome(heard + GRACE, this)) {
      Tree status = node.get("status");
      for (String type : List.of("MemoryPressure", "DiskPressure", "PIDPressure", "Ready")) {
        status =
            Conditions.set(
                status,
                Conditions.of(node, type)
                    .withAll(
                        Conditions.of(
                            type,
                            false,
                            "NodeStatusUnknown",
                            "Kubelet stopped posting node status."))
                    .with("status", "Unknown"),
                parts.now());
      }
      nodes.patchStatus(Meta.ifUnchanged(node), new Edit.Set("status", status));
      parts.tell(node, "NodeNotReady", "Node " + name + " status is now: NodeNotReady");
      return;
    }
    Tree taints = taints(node, parts.now());
    if (!Set.copyOf(taints.items()).equals(Set.copyOf(node.at("spec.taints").items()))) {
      nodes.patch(Meta.ifUnchanged(node), new Edit.Set("spec.taints", taints));
    }
    if (ready.exists() && !ready.get("status").is("True")) {
      Edit.Condition unready =
          new Edit.Condition(Conditions.of("Ready", false, "", ""), parts.now());
      parts.pods().find(Keys.node(name)).stream()
          .filter(Pods::isReady)
          .forEach(
              pod -> Retry.unlessGone(() -> parts.pods().patchStatus(Meta.target(pod), unready)));
    }
  }

  private static Tree taints(Tree node, long now) {
    Tree ready = Conditions.of(node, "Ready").get("status");
    List<Tree> wanted = new ArrayList<>();
    if (ready.is("Unknown") || ready.is("False")) {
      Stream.of("NoSchedule", "NoExecute")
          .forEach(
              effect ->
                  wanted.add(
                      Tree.map("key", OURS.get(ready.is("Unknown") ? 0 : 1), "effect", effect)));
    }
    if (node.at("spec.unschedulable").isTrue()) {
      wanted.add(Tree.map("key", OURS.get(2), "effect", "NoSchedule"));
    }
    Tree taints =
        node.at("spec.taints")
            .filter(
                each ->
                    !OURS.contains(each.get("key").text())
                        || wanted.remove(each.without("timeAdded")));
    for (Tree taint : wanted) {
      taints = taints.plus(taint.with("timeAdded", Times.format(now)));
    }
    // A toleration's seconds count from here, and a pass remembers nothing.
    return taints.mapItems(
        each ->
            each.get("effect").is("NoExecute")
                ? each.withDefault("timeAdded", Times.format(now))
                : each);
  }
}

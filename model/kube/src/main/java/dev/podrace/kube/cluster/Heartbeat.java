package dev.podrace.kube.cluster;

import dev.podrace.kube.node.StoredNode;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.View;
import dev.podrace.model.api.tree.Conditions;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Times;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.cluster.SyncNode;
import dev.podrace.model.controlplane.manager.Manager;
import dev.podrace.model.controlplane.manager.Sync;
import java.time.Duration;
import java.util.List;

/**
 * What a kubelet writes of its own node: a Ready status, and its lease. It stops while the node is
 * cut off, and it does not bring back a Node that has been deleted.
 */
public record Heartbeat(String name, StoredNode node) implements Sync {
  private static final Duration PERIOD = Duration.ofSeconds(10);
  private static final Tree OFFERED =
      Tree.map("cpu", "32", "memory", "256Gi", "ephemeral-storage", "1Ti", "pods", "10k");
  static final dev.podrace.model.pod.Resources CAPACITY =
      new dev.podrace.model.pod.Resources(32_000, 256L << 30);
  private static final Tree SHUTTING_DOWN =
      Conditions.of("Ready", false, "KubeletNotReady", "node is shutting down");
  private static final List<Tree> HEALTHY =
      List.of(
          Conditions.of("MemoryPressure", false, "KubeletHasSufficientMemory", ""),
          Conditions.of("DiskPressure", false, "KubeletHasNoDiskPressure", ""),
          Conditions.of("PIDPressure", false, "KubeletHasSufficientPID", ""),
          Conditions.of("Ready", true, "KubeletReady", "podrace is ready"));

  /** Returns a node that has just registered. */
  public static Tree newNode(String name, String ip, long now) {
    Tree status =
        Tree.map(
            "capacity",
            OFFERED,
            "allocatable",
            OFFERED,
            "addresses",
            Tree.list(
                Tree.map("type", "InternalIP", "address", ip),
                Tree.map("type", "Hostname", "address", name)),
            "nodeInfo",
            Tree.map(
                "operatingSystem",
                "linux",
                "architecture",
                "amd64",
                "containerRuntimeVersion",
                "podrace://in-memory",
                "kubeletVersion",
                "v1.34.0-podrace"));
    return Tree.map(
        "apiVersion",
        "v1",
        "kind",
        "Node",
        "status",
        healthy(status, now),
        "metadata",
        Tree.map(
            "name",
            name,
            "labels",
            Tree.map(
                "kubernetes.io/hostname",
                name,
                "kubernetes.io/os",
                "linux",
                "kubernetes.io/arch",
                "amd64",
                "topology.kubernetes.io/zone",
                name.replace("node", "zone"))));
  }

  private static Tree healthy(Tree old, long now) {
    Tree status = old;
    for (Tree condition : HEALTHY) {
      status = Conditions.set(status, condition.with("lastHeartbeatTime", Times.format(now)), now);
    }
    return status;
  }

  @Override
  public void sync(Manager parts) {
    parts.wakeups().wakeWithin(PERIOD, this);
    parts
        .view(Resources.NODES)
        .get(Name.of(name))
        .filter(any -> node.isConnected())
        .ifPresent(
            stored -> {
              if (node.kubelet().strains().read().shuttingDown()) {
                parts.report(
                    Resources.NODES,
                    stored,
                    Conditions.set(stored.get("status"), SHUTTING_DOWN, parts.now()));
              } else if (!Conditions.isTrue(stored, "Ready")) {
                parts.report(Resources.NODES, stored, healthy(stored.get("status"), parts.now()));
              }
              View<Tree> leases = parts.view(Resources.LEASES);
              Tree blank =
                  Tree.map(
                      "apiVersion",
                      "coordination.k8s.io/v1",
                      "kind",
                      "Lease",
                      "spec",
                      Tree.map("holderIdentity", name, "leaseDurationSeconds", 40),
                      "metadata",
                      Tree.map(
                          "namespace",
                          SyncNode.LEASES,
                          "name",
                          name,
                          "ownerReferences",
                          Tree.list(
                              Meta.asController(stored)
                                  .without("controller", "blockOwnerDeletion"))));
              leases.put(
                  leases
                      .get(Meta.key(blank))
                      .orElse(blank)
                      .withAt(
                          "spec.renewTime", Times.format(parts.now()).replace("Z", ".000000Z")));
            });
  }
}

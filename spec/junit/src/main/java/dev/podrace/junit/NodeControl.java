package dev.podrace.junit;

import dev.podrace.kube.api.type.Trees;
import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.Target;
import dev.podrace.model.api.View;
import dev.podrace.model.api.tree.Keys;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.manager.Edit;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Makes things happen to one node of an {@link EmbeddedCluster}. Each call returns when it has
 * settled.
 */
public final class NodeControl {
  private static final Duration LONGEST_DRAIN = Duration.ofMinutes(15);

  private final RunningCluster host;
  private final String name;

  NodeControl(RunningCluster host, String name) {
    host.cluster.node(name);
    this.host = host;
    this.name = name;
  }

  /**
   * Cuts the node off. Nothing shows until the clock moves: within 50 s it is no longer Ready, and
   * 5 min later its pods are deleted. They stay Terminating until it is back, or is removed.
   */
  public NodeControl lose() {
    return act(() -> host.cluster.node(name).setConnected(false));
  }

  /** Brings a lost node back. Its containers have run on, and its kubelet starts afresh. */
  public NodeControl recover() {
    return act(() -> host.cluster.reconnect(name));
  }

  /** Cuts the node off for good, and deletes its Node. Its pods are removed 40 s later. */
  public NodeControl remove() {
    return lose().act(() -> nodes().delete(Target.of(Name.of(name)), Deletion.NOW));
  }

  /** Restarts the kubelet. Containers run on, and back-offs are forgotten. */
  public NodeControl restartKubelet() {
    return act(() -> host.cluster.node(name).kubelet().restart());
  }

  /** Keeps new pods off the node. */
  public NodeControl cordon() {
    return setUnschedulable(Tree.of(true));
  }

  /** Lets the node take new pods again. */
  public NodeControl uncordon() {
    return setUnschedulable(Tree.MISSING);
  }

  /**
   * Cordons the node, and evicts all its pods but those of daemon sets. It moves the clock while a
   * disruption budget refuses an eviction, or a pod takes time to stop.
   *
   * @throws AssertionError if pods are left after 15 min on the cluster's clock
   */
  public NodeControl drain() {
    cordon();
    Duration limit = host.elapsed().plus(LONGEST_DRAIN);
    Map<Name, String> obstacles = new TreeMap<>();
    while (!evictable().isEmpty()) {
      if (host.elapsed().compareTo(limit) >= 0) {
        throw new AssertionError(
            "cannot drain " + name + " within 15 min on the cluster's clock: " + obstacles);
      }
      obstacles.clear();
      evictable()
          .forEach(
              pod ->
                  obstacles.put(
                      Meta.key(pod),
                      Meta.isDeleting(pod) ? "it is still being deleted" : evict(pod)));
      host.tick(Duration.ZERO);
      host.tick(Duration.ofSeconds(evictable().isEmpty() ? 0 : 1));
    }
    return this;
  }

  private List<Tree> evictable() {
    return host.cluster.kinds().view(Resources.PODS).find(Keys.node(name)).stream()
        .filter(pod -> !Meta.controller(pod).get("kind").is("DaemonSet"))
        .toList();
  }

  private String evict(Tree pod) {
    Tree status =
        Trees.parse(
            host.send(
                    "POST",
                    "/api/v1/namespaces/"
                        + Meta.namespace(pod)
                        + "/pods/"
                        + Meta.name(pod)
                        + "/eviction",
                    Tree.EMPTY)
                .body());
    return status.at("details.causes").get(0).orElse(status).get("message").text();
  }

  private View<Tree> nodes() {
    return host.cluster.kinds().view(Resources.NODES);
  }

  private NodeControl setUnschedulable(Tree value) {
    return act(
        () -> nodes().patch(Target.of(Name.of(name)), new Edit.Set("spec.unschedulable", value)));
  }

  private NodeControl act(Runnable action) {
    host.tick(Duration.ZERO);
    action.run();
    host.tick(Duration.ZERO);
    return this;
  }
}

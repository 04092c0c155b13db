package dev.podrace.model.controlplane.scheduler;

import dev.podrace.model.api.WatchEvent;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException;
import java.util.List;
import java.util.Optional;

/** Holds nodes, pods and one client's watches. Each operation is atomic, under its monitor. */
public final class InMemoryCluster implements ClusterApi {
  /**
   * All that it holds.
   *
   * @param unschedulable the last message for each pod that still has no node
   */
  public record Contents(
      Watched<String, Node> nodes,
      Watched<PodUid, PodInfo> pods,
      PersistentMap<PodUid, String> unschedulable) {
    /** Returns a cluster of these objects, which nobody watches yet. */
    public static Contents of(List<Node> nodes, List<PodInfo> pods) {
      InMemoryCluster cluster =
          new InMemoryCluster(
              new Contents(Watched.empty(), Watched.empty(), PersistentMap.empty()));
      nodes.forEach(cluster::putNode);
      pods.forEach(cluster::createPod);
      return cluster.snapshot();
    }
  }

  private Watched<String, Node> nodes;
  private Watched<PodUid, PodInfo> pods;
  private PersistentMap<PodUid, String> unschedulable;
  private Runnable nodeListener = () -> {};
  private Runnable podListener = () -> {};

  /** Creates a cluster that holds these contents. */
  public InMemoryCluster(Contents contents) {
    this.nodes = contents.nodes();
    this.pods = contents.pods();
    this.unschedulable = contents.unschedulable();
  }

  /** Returns all that it holds. */
  public synchronized Contents snapshot() {
    return new Contents(nodes, pods, unschedulable);
  }

  @Override
  public synchronized Optional<WatchEvent<Node>> nextNodeEvent() {
    Optional<WatchEvent<Node>> event = nodes.next();
    nodes = nodes.advanced();
    return event;
  }

  @Override
  public synchronized Optional<WatchEvent<PodInfo>> nextPodEvent() {
    Optional<WatchEvent<PodInfo>> event = pods.next();
    pods = pods.advanced();
    return event;
  }

  @Override
  public synchronized void closeWatches() {
    nodes = nodes.closed();
    pods = pods.closed();
  }

  @Override
  public synchronized void onNodeEvent(Runnable listener) {
    nodeListener = listener;
  }

  @Override
  public synchronized void onPodEvent(Runnable listener) {
    podListener = listener;
  }

  @Override
  public synchronized Optional<PodInfo> getPod(PodUid uid) {
    return Optional.ofNullable(pods.objects().get(uid));
  }

  @Override
  public synchronized void bind(PodUid uid, String node) {
    PodInfo pod = pods.require(uid);
    if (pod.node().isPresent()) {
      throw new PortException(PortException.Kind.CONFLICT, uid + " already has a node");
    }
    unschedulable = unschedulable.without(uid);
    setPods(pods.put(uid, pod.on(node)));
  }

  @Override
  public synchronized void markUnschedulable(PodUid uid, String message) {
    if (getPod(uid).filter(pod -> pod.node().isEmpty()).isPresent()) {
      unschedulable = unschedulable.with(uid, message);
    }
  }

  @Override
  public synchronized void putNode(Node node) {
    setNodes(nodes.put(node.name(), node));
  }

  @Override
  public synchronized void deleteNode(String name) {
    setNodes(nodes.delete(name));
  }

  @Override
  public synchronized void createPod(PodInfo pod) {
    if (pods.objects().containsKey(pod.uid())) {
      throw new PortException(PortException.Kind.CONFLICT, pod.uid() + " already exists");
    }
    setPods(pods.put(pod.uid(), pod));
  }

  @Override
  public synchronized void labelPod(PodUid uid, String key, String value) {
    setPods(pods.put(uid, pods.require(uid).withLabel(key, value)));
  }

  @Override
  public synchronized void deletePod(PodUid uid) {
    unschedulable = unschedulable.without(uid);
    setPods(pods.delete(uid));
  }

  private void setNodes(Watched<String, Node> next) {
    boolean news = !next.backlog().equals(nodes.backlog());
    nodes = next;
    if (news) {
      nodeListener.run();
    }
  }

  private void setPods(Watched<PodUid, PodInfo> next) {
    boolean news = !next.backlog().equals(pods.backlog());
    pods = next;
    if (news) {
      podListener.run();
    }
  }
}

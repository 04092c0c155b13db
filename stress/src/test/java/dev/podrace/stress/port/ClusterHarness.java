package dev.podrace.stress.port;

import static dev.podrace.model.port.PortException.Kind.CONFLICT;
import static dev.podrace.model.port.PortException.Kind.NOT_FOUND;
import static dev.podrace.stress.lincheck.Scenario.FRESH;
import static dev.podrace.stress.lincheck.Scenario.given;
import static dev.podrace.stress.port.Refusals.acceptance;
import static dev.podrace.stress.port.Refusals.require;

import dev.podrace.model.api.WatchEvent;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.controlplane.scheduler.ClusterApi;
import dev.podrace.model.controlplane.scheduler.InMemoryCluster;
import dev.podrace.model.controlplane.scheduler.PodInfo;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import dev.podrace.stress.lincheck.Calls;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * One pod and one node. The port cannot read why a pod is unschedulable, so a call looks inside.
 */
final class ClusterHarness {
  private static final PodUid A = new PodUid("a");
  private static final PodInfo POD = PodInfo.of(A, PodName.of("a"));
  private static final Node NODE = Node.of("1");

  static final PortHarness<ClusterApi> HARNESS =
      PortHarness.of(
          "InMemoryCluster",
          ClusterApi.class,
          InMemoryCluster::new,
          InMemoryCluster::snapshot,
          InMemoryCluster.Contents.of(List.of(), List.of()),
          Specification::new,
          calls(),
          PortHarness.each(
              List.of(
                  given("create a").race("bind a to 1", "bind a to 2"),
                  given("create a").race("bind a to 1", "refuse a"),
                  given("create a", "pod event").race("label a", "delete a"),
                  given("create a").race("delete a", "get a"),
                  FRESH.race("create a", "pod event"),
                  given("node event", "put node").race("delete node", "node event"),
                  given("node event").race("put node", "close watches")),
              "pod event",
              "pod event",
              "node event",
              "get a",
              "refusals"));

  private ClusterHarness() {}

  private static Calls<ClusterApi> calls() {
    return new Calls<ClusterApi>()
        .ask("create a", api -> acceptance(() -> api.createPod(POD)))
        .ask("bind a to 1", api -> acceptance(() -> api.bind(A, "1")))
        .ask("bind a to 2", api -> acceptance(() -> api.bind(A, "2")))
        .tell("refuse a", api -> api.markUnschedulable(A, "no room"))
        .ask("label a", api -> acceptance(() -> api.labelPod(A, "tier", "web")))
        .ask("delete a", api -> acceptance(() -> api.deletePod(A)))
        .ask("get a", api -> api.getPod(A))
        .tell("put node", api -> api.putNode(NODE))
        .ask("delete node", api -> acceptance(() -> api.deleteNode(NODE.name())))
        .ask("pod event", ClusterApi::nextPodEvent)
        .ask("node event", ClusterApi::nextNodeEvent)
        .tell("close watches", ClusterApi::closeWatches)
        .ask(
            "refusals",
            api ->
                api instanceof Specification plain
                    ? Map.copyOf(plain.refusals)
                    : Map.copyOf(((InMemoryCluster) api).snapshot().unschedulable()));
  }

  /** The objects of one kind, and their watch. */
  private static final class Store<K, T> {
    final Map<K, T> objects = new TreeMap<>();
    final Deque<WatchEvent<T>> events = new ArrayDeque<>();
    boolean open;

    T get(K key) {
      require(objects.containsKey(key), NOT_FOUND);
      return objects.get(key);
    }

    void put(K key, T object) {
      if (!object.equals(objects.put(key, object))) {
        events.add(new WatchEvent.Changed<>(object));
      }
    }

    void delete(K key) {
      events.add(new WatchEvent.Deleted<>(get(key)));
      objects.remove(key);
    }

    Optional<WatchEvent<T>> next() {
      if (!open) {
        open = true;
        events.clear();
        events.add(new WatchEvent.Listed<>(List.copyOf(objects.values())));
      }
      return Optional.ofNullable(events.poll());
    }
  }

  private static final class Specification implements ClusterApi {
    private final Store<String, Node> nodes = new Store<>();
    private final Store<PodUid, PodInfo> pods = new Store<>();
    private final Map<PodUid, String> refusals = new HashMap<>();

    @Override
    public Optional<WatchEvent<Node>> nextNodeEvent() {
      return nodes.next();
    }

    @Override
    public Optional<WatchEvent<PodInfo>> nextPodEvent() {
      return pods.next();
    }

    @Override
    public void closeWatches() {
      nodes.open = false;
      pods.open = false;
    }

    @Override
    public void onNodeEvent(Runnable listener) {}

    @Override
    public void onPodEvent(Runnable listener) {}

    @Override
    public Optional<PodInfo> getPod(PodUid uid) {
      return Optional.ofNullable(pods.objects.get(uid));
    }

    @Override
    public void bind(PodUid uid, String node) {
      require(pods.get(uid).node().isEmpty(), CONFLICT);
      pods.put(uid, pods.get(uid).on(node));
      refusals.remove(uid);
    }

    @Override
    public void markUnschedulable(PodUid uid, String message) {
      if (pods.objects.containsKey(uid) && pods.get(uid).node().isEmpty()) {
        refusals.put(uid, message);
      }
    }

    @Override
    public void putNode(Node node) {
      nodes.put(node.name(), node);
    }

    @Override
    public void deleteNode(String name) {
      nodes.delete(name);
    }

    @Override
    public void createPod(PodInfo pod) {
      require(!pods.objects.containsKey(pod.uid()), CONFLICT);
      pods.put(pod.uid(), pod);
    }

    @Override
    public void labelPod(PodUid uid, String key, String value) {
      pods.put(uid, pods.get(uid).withLabel(key, value));
    }

    @Override
    public void deletePod(PodUid uid) {
      pods.delete(uid);
      refusals.remove(uid);
    }
  }
}

package dev.podrace.stress.component;

import static dev.podrace.stress.component.Fixtures.A;
import static dev.podrace.stress.component.Fixtures.B;
import static dev.podrace.stress.component.Fixtures.C;
import static dev.podrace.stress.lincheck.Scenario.FRESH;
import static dev.podrace.stress.lincheck.Scenario.given;

import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.controlplane.scheduler.NodeInfo;
import dev.podrace.model.controlplane.scheduler.NodeInfo.Resident;
import dev.podrace.model.controlplane.scheduler.NodeInfo.Standing;
import dev.podrace.model.controlplane.scheduler.PodInfo;
import dev.podrace.model.controlplane.scheduler.SchedulerCache;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import dev.podrace.stress.lincheck.Calls;
import dev.podrace.stress.lincheck.Twin;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Pods A and B go to node 1, and pod C to node 2. */
final class SchedulerCacheHarness {
  static final Harness<SchedulerCache, Map<String, NodeInfo>> HARNESS =
      new Harness<>(
          "SchedulerCache",
          SchedulerCache.class,
          SchedulerCache::create,
          Map.of(),
          Specification::new,
          calls(),
          Twin.Flaw.CAS_WITHOUT_RETRY,
          List.of(
              given("put node 1").race("assume a", "put b"),
              FRESH.race("put node 1", "put c"),
              given("put node 1").race("remove node 1", "put a"),
              given("put node 1", "assume a").race("finish binding a", "remove a"),
              given("put node 1", "assume a").race("forget a", "put a")));

  private SchedulerCacheHarness() {}

  private static Calls<SchedulerCache> calls() {
    Calls<SchedulerCache> calls = new Calls<>();
    for (PodUid uid : List.of(A, B, C)) {
      String node = uid.equals(C) ? "2" : "1";
      PodInfo pod = PodInfo.of(uid, PodName.of(uid.value())).on(node);
      calls
          .tell("put " + uid, cache -> cache.putPod(node, pod))
          .tell("remove " + uid, cache -> cache.removePod(node, uid))
          .tell("assume " + uid, cache -> cache.assumePod(node, pod))
          .tell("finish binding " + uid, cache -> cache.finishBinding(node, uid))
          .tell("forget " + uid, cache -> cache.forgetPod(node, uid));
    }
    Node first = Node.of("1");
    return calls
        .tell("put node 1", cache -> cache.putNode(first))
        .tell("remove node 1", cache -> cache.removeNode("1"))
        .ask("snapshot", SchedulerCache::snapshot);
  }

  private static final class Specification implements SchedulerCache {
    private final Map<String, Node> nodes = new HashMap<>();
    private final Map<String, Map<PodUid, Resident>> residents = new HashMap<>();

    @Override
    public void putNode(Node node) {
      nodes.put(node.name(), node);
    }

    @Override
    public void removeNode(String node) {
      nodes.remove(node);
    }

    @Override
    public void putPod(String node, PodInfo pod) {
      on(node).put(pod.uid(), new Resident(pod, Standing.CONFIRMED));
    }

    @Override
    public void removePod(String node, PodUid uid) {
      on(node).remove(uid);
    }

    @Override
    public void assumePod(String node, PodInfo pod) {
      on(node).putIfAbsent(pod.uid(), new Resident(pod, Standing.ASSUMED));
    }

    @Override
    public void finishBinding(String node, PodUid uid) {
      if (isAssumed(node, uid)) {
        on(node).put(uid, new Resident(on(node).get(uid).pod(), Standing.BOUND));
      }
    }

    @Override
    public void forgetPod(String node, PodUid uid) {
      if (isAssumed(node, uid)) {
        on(node).remove(uid);
      }
    }

    @Override
    public Map<String, NodeInfo> snapshot() {
      Set<String> names = new HashSet<>(nodes.keySet());
      names.addAll(residents.keySet());
      Map<String, NodeInfo> entries = new HashMap<>();
      for (String name : names) {
        if (nodes.containsKey(name) || !on(name).isEmpty()) {
          entries.put(
              name,
              new NodeInfo(Optional.ofNullable(nodes.get(name)), PersistentMap.copyOf(on(name))));
        }
      }
      return entries;
    }

    private boolean isAssumed(String node, PodUid uid) {
      return on(node).containsKey(uid) && on(node).get(uid).standing() == Standing.ASSUMED;
    }

    private Map<PodUid, Resident> on(String node) {
      return residents.computeIfAbsent(node, any -> new HashMap<>());
    }
  }
}

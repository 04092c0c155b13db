package dev.podrace.kube.cluster;

import dev.podrace.kube.api.ApiEdge;
import dev.podrace.kube.api.Reply;
import dev.podrace.kube.api.Request;
import dev.podrace.kube.api.type.Catalog;
import dev.podrace.kube.api.type.ResourceType;
import dev.podrace.kube.node.NodeRuntime;
import dev.podrace.kube.node.StoredNode;
import dev.podrace.model.ManualClock;
import dev.podrace.model.api.tree.Kinds;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.assembly.Overrides;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.controlplane.cluster.SyncClaims;
import dev.podrace.model.controlplane.cluster.SyncNode;
import dev.podrace.model.controlplane.cluster.Wiring;
import dev.podrace.model.controlplane.manager.Manager;
import dev.podrace.model.controlplane.manager.Pods;
import dev.podrace.model.driver.ManualDriver;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.pod.PodEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A running cluster with no socket. Its passes run one at a time on its clock's thread, and what
 * needs no wait happens at once. Any thread may call it.
 */
public final class LocalCluster implements AutoCloseable {
  public static final int USUAL_NODES = 3;
  public static final int MOST_NODES = 100;
  private static final long TICK_MILLIS = 100;

  private final ManualClock clock = new ManualClock();
  private final long epoch = Instant.now().getEpochSecond();
  private final History history = new History();
  private final Map<String, StoredNode> nodes = new ConcurrentHashMap<>();
  private final ManualDriver<Manager> driver =
      new ManualDriver<>(Concurrency.LOCKING, clock.timeline(), Map.of());
  private final Thread ticker = new Thread(this::tick, "podrace-cluster-clock");
  final LiveStore store = new LiveStore(this::now, this::changed);
  private final ApiEdge edge = new ApiEdge(store);
  private final Kinds kinds = new Served(store, edge.registry(), "kube-controller-manager");
  private final EventLog events = new EventLog(store, edge.registry().stored());
  private volatile Optional<RuntimeException> crash = Optional.empty();

  /** Starts a cluster whose nodes are {@code node-1} and so on, and whose clock stands still. */
  public LocalCluster(int nodeCount, NodeRuntime runtime, Supplier<Overrides> overrides) {
    requireNodeCount(nodeCount);
    synchronized (store) {
      driver.start(new Manager(kinds, this::now, this::tell, driver.wakeups()), this::run);
      furnish();
      var setting =
          new StoredNode.Setting(
              new Served(store, edge.registry(), "kubelet").view(Resources.PODS),
              kinds.view(Resources.NODES),
              Heartbeat.CAPACITY,
              clock,
              this::now,
              runtime,
              overrides,
              this::tell);
      for (int i = 1; i <= nodeCount; i++) {
        String name = "node-" + i;
        String ip = "192.0.2." + i;
        kinds.view(Resources.NODES).create(Heartbeat.newNode(name, ip, now()));
        nodes.put(name, new StoredNode(setting, name, ip, "10." + (100 + i) + "."));
        driver.wakeups().wake(new Heartbeat(name, node(name)));
      }
    }
    advance(Duration.ZERO);
    history.clear();
  }

  public static void requireNodeCount(int count) {
    if (count < 1 || count > MOST_NODES) {
      throw new IllegalArgumentException(
          "a cluster has from 1 to " + MOST_NODES + " nodes, not " + count);
    }
  }

  private void furnish() {
    for (String name : List.of("default", "kube-system", "kube-public", SyncNode.LEASES)) {
      create(Resources.NAMESPACES, Tree.map("metadata", Tree.map("name", name)));
    }
    create(
        Resources.SERVICES,
        Tree.map(
            "metadata",
            Tree.map(
                "namespace",
                "default",
                "name",
                "kubernetes",
                "labels",
                Tree.map("component", "apiserver", "provider", "kubernetes")),
            "spec",
            Tree.map("ports", Tree.list(Tree.map("name", "https", "port", 443)))));
    create(
        Resources.STORAGE_CLASSES,
        Tree.map(
            "provisioner",
            SyncClaims.PROVISIONER,
            "allowVolumeExpansion",
            false,
            "metadata",
            Tree.map(
                "name",
                "standard",
                "annotations",
                Tree.map("storageclass.kubernetes.io/is-default-class", "true"))));
    create(
        "priorityclasses.scheduling.k8s.io",
        Tree.map("metadata", Tree.map("name", "system-cluster-critical"), "value", 2_000_000_000));
    create(
        "priorityclasses.scheduling.k8s.io",
        Tree.map("metadata", Tree.map("name", "system-node-critical"), "value", 2_000_001_000));
  }

  private void create(String resource, Tree object) {
    ResourceType type = Catalog.builtIn(resource);
    kinds
        .view(resource)
        .create(object.with("apiVersion", type.apiVersion()).with("kind", type.kind()));
  }

  /** Answers a request of an administrator. */
  public Reply handle(Request request) {
    synchronized (store) {
      return edge.handle(request);
    }
  }

  /** Returns the objects, as its controllers see them. */
  public Kinds kinds() {
    return kinds;
  }

  /** Moves the clock, and returns when nothing is left to do. An interrupt stops it where it is. */
  public void advance(Duration time) {
    try {
      clock.advance(time);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while waiting for the cluster", e);
    }
    if (crash.isPresent()) {
      throw new IllegalStateException(
          "a controller of the cluster has crashed, which is a bug in podrace", crash.get());
    }
  }

  /** Lets the clock also run in real time, from now on. */
  public void runClock() {
    ticker.setDaemon(true);
    ticker.start();
  }

  private void tick() {
    try {
      long last = System.nanoTime();
      while (true) {
        Thread.sleep(TICK_MILLIS);
        long now = System.nanoTime();
        clock.advance(Duration.ofNanos(now - last));
        last = now;
      }
    } catch (InterruptedException e) {
      // The cluster has been closed.
    }
  }

  public Duration elapsed() {
    return clock.elapsed();
  }

  /** Returns the seconds since 1970 on its clock, which began at the real time. */
  public long now() {
    return epoch + clock.elapsed().toSeconds();
  }

  public List<String> nodeNames() {
    return IntStream.rangeClosed(1, nodes.size()).mapToObj(i -> "node-" + i).toList();
  }

  public StoredNode node(String name) {
    StoredNode node = nodes.get(name);
    if (node == null) {
      throw new IllegalArgumentException("no node is named '" + name + "', only " + nodeNames());
    }
    return node;
  }

  /** Lets a node that was cut off reach the API server again. Its kubelet starts afresh. */
  public void reconnect(String name) {
    node(name).setConnected(true);
    node(name).kubelet().strains().setShuttingDown(false);
    driver.wakeups().wake(new Heartbeat(name, node(name)));
    advance(Duration.ZERO);
    node(name).kubelet().restart();
  }

  /**
   * Begins a graceful shutdown. The node says first that it is not ready, so it gets no new pod.
   */
  public void shutDown(String name) {
    node(name).kubelet().strains().setShuttingDown(true);
    driver.wakeups().wake(new Heartbeat(name, node(name)));
    advance(Duration.ZERO);
  }

  /** Returns the last changes in words, oldest first. */
  public List<String> history() {
    return history.lines();
  }

  @Override
  public void close() {
    ticker.interrupt();
    driver.close();
    nodes.values().forEach(StoredNode::close);
  }

  private void changed(String resource, Tree old, Tree now) {
    history.add(clock.elapsed(), resource, old, now);
    Wiring.changed(resource, old, now, driver.wakeups()::wake);
    StoredNode node =
        resource.equals(Resources.PODS) ? nodes.get(Pods.node(now.orElse(old))) : null;
    if (node != null) {
      node.podsChanged();
    }
  }

  private Stage<Manager> run(Stage<Manager> stage, Manager parts) {
    try {
      return stage.run(parts);
    } catch (RuntimeException e) {
      crash = Optional.of(e);
      throw e;
    }
  }

  private void tell(Tree object, boolean warning, String reason, String message) {
    events.record(
        reason.contains("Schedul")
            ? "default-scheduler"
            : object.get("kind").text().toLowerCase(Locale.ROOT) + "-controller",
        object,
        "",
        warning,
        reason,
        message);
  }

  private void tell(Tree pod, PodEvent event) {
    String path =
        event
            .container()
            .map(
                name ->
                    (pod.at("spec.initContainers").find("name", name).exists()
                            ? "spec.initContainers{"
                            : "spec.containers{")
                        + name
                        + "}")
            .orElse("");
    events.record(
        "kubelet",
        pod,
        path,
        event.reason().isWarning(),
        event.reason().apiName(),
        event.message());
  }
}

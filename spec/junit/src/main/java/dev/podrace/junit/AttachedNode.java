package dev.podrace.junit;

import dev.podrace.kube.node.ClusterNode;
import dev.podrace.kube.node.ScriptedRuntime;
import dev.podrace.model.Kubelet;
import dev.podrace.model.ManualClock;
import dev.podrace.model.control.ContainerScript;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.NodeStatus;
import io.fabric8.kubernetes.api.model.NodeSystemInfo;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An {@link EmbeddedKubelet} from its start to its close, kept in step with the API server. */
final class AttachedNode implements PodHost, AutoCloseable {
  private static final Duration RUNNING_TICK = Duration.ofMillis(100);

  private final KubernetesClient client;
  private final String name;
  private final Patience patience;
  private final boolean clockRuns;
  private final ManualClock clock = new ManualClock();
  private final Map<String, ContainerScript> scripts = new ConcurrentHashMap<>();
  private final ScriptedRuntime runtime =
      new ScriptedRuntime((pod, container) -> Optional.ofNullable(scripts.get(container)));
  private final ScheduledExecutorService ticker = Executors.newSingleThreadScheduledExecutor();
  private final ControlPlane controlPlane;
  private final ClusterNode node;

  private AttachedNode(
      KubernetesClient client,
      String name,
      Set<String> namespaces,
      Patience patience,
      boolean clockRuns,
      KubeletRelease release) {
    this.client = client;
    this.name = name;
    this.patience = patience;
    this.clockRuns = clockRuns;
    refuseToReplaceARealNode();
    // A real API server answers this health check with "ok", and the mock does not know it.
    boolean mock = !"ok".equals(client.raw("/livez/ping"));
    controlPlane = new ControlPlane(client, mock, name, namespaces);
    controlPlane.start();
    ClusterNode.Builder builder =
        ClusterNode.builder(client, name)
            .runtime(runtime)
            .forTest(clock)
            .overrides(release.profile::onThreads);
    node = (mock ? builder.watchAllPods() : builder).start();
  }

  static AttachedNode start(
      KubernetesClient client,
      String name,
      Set<String> namespaces,
      Patience patience,
      boolean clockRuns,
      KubeletRelease release) {
    AttachedNode attached;
    try {
      attached = new AttachedNode(client, name, namespaces, patience, clockRuns, release);
    } catch (KubernetesClientException e) {
      throw unusable(client, String.valueOf(e.getMessage()), Optional.of(e));
    }
    try {
      if (!attached.node.awaitReady(patience.limit())) {
        throw unusable(
            client, "the node was not registered in time; the log says why", Optional.empty());
      }
    } catch (InterruptedException e) {
      attached.stop();
      throw interrupted(e);
    } catch (IllegalStateException e) {
      attached.stop();
      throw e;
    }
    if (clockRuns) {
      long millis = RUNNING_TICK.toMillis();
      var unused =
          attached.ticker.scheduleAtFixedRate(
              () -> attached.tick(RUNNING_TICK), millis, millis, TimeUnit.MILLISECONDS);
    }
    return attached;
  }

  /**
   * Waits until the kubelet has seen every pod as the server holds it and has nothing left to do,
   * and returns the server's pods from after that.
   */
  @Override
  public List<Pod> settle() {
    return patience.until(
        () -> {
          List<Pod> before = serversPods();
          if (controlPlane.tendAll(before)
              || !versions(before.stream()).equals(versions(node.pods().stream()))) {
            return Optional.empty();
          }
          // The watch holds a change a moment before it tells the kubelet.
          node.kubelet().poll();
          tick(Duration.ZERO);
          List<Pod> after = serversPods();
          boolean newcomer =
              !versions(before.stream()).keySet().containsAll(versions(after.stream()).keySet());
          return controlPlane.tendAll(after) || newcomer ? Optional.empty() : Optional.of(after);
        },
        () ->
            "the node cannot catch up with the API server: does the code under test change pods"
                + " without end, or is the server gone? "
                + controlPlane.lastRefusal());
  }

  void advance(Duration time) {
    settle();
    tick(time);
    settle();
  }

  /** Moves the clock with no regard to what the kubelet has not seen yet. */
  @Override
  public void tick(Duration time) {
    try {
      clock.advance(time);
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  void restartKubelet() {
    settle();
    node.kubelet().restart();
    settle();
  }

  /** Pods that exist already start first, so that the script does not race with them. */
  void script(String container, ContainerScript script) {
    settle();
    scripts.put(container, script);
  }

  @Override
  public List<Pod> serversPods() {
    return client.pods().inAnyNamespace().list().getItems();
  }

  /** Returns the pod's latest version, unless it is gone or has been replaced. */
  @Override
  public Optional<Pod> reread(Pod pod) {
    return Optional.ofNullable(client.pods().resource(pod).get())
        .filter(now -> now.getMetadata().getUid().equals(pod.getMetadata().getUid()));
  }

  @Override
  public boolean hosts(Pod pod) {
    return controlPlane.hosts(pod);
  }

  @Override
  public String whyNotHosted(Pod pod) {
    return controlPlane.whyNotHosted(pod);
  }

  @Override
  public Kubelet kubeletOf(Pod pod) {
    return node.kubelet();
  }

  @Override
  public KubernetesClient client() {
    return client;
  }

  @Override
  public Duration elapsed() {
    return clock.elapsed();
  }

  @Override
  public boolean clockRuns() {
    return clockRuns;
  }

  String defaultNamespace() {
    return ControlPlane.namespaceOf(client);
  }

  @Override
  public void close() {
    stop();
    serversPods().stream().filter(this::hosts).forEach(controlPlane::evict);
    client.leases().inNamespace("kube-node-lease").withName(name).delete();
    client.nodes().withName(name).delete();
  }

  private void stop() {
    ticker.shutdownNow();
    controlPlane.close();
    node.close();
  }

  private Map<String, String> versions(Stream<Pod> pods) {
    return pods.filter(this::hosts)
        .map(Pod::getMetadata)
        .collect(Collectors.toMap(pod -> pod.getUid(), pod -> pod.getResourceVersion()));
  }

  private void refuseToReplaceARealNode() {
    Optional.ofNullable(client.nodes().withName(name).get())
        .map(Node::getStatus)
        .map(NodeStatus::getNodeInfo)
        .map(NodeSystemInfo::getContainerRuntimeVersion)
        .filter(version -> !version.isEmpty() && !version.equals(runtime.version()))
        .ifPresent(
            version -> {
              throw new IllegalStateException(
                  "node '%s' is a real one, on %s: give the embedded kubelet another name with named()"
                      .formatted(name, version));
            });
  }

  private static IllegalStateException unusable(
      KubernetesClient client, String why, Optional<Exception> cause) {
    return new IllegalStateException(
        "cannot join the cluster at "
            + client.getMasterUrl()
            + ". A mock server needs crud = true; on a real one, the client needs the rights to write"
            + " nodes, leases, pods and events. The cause: "
            + why,
        cause.orElse(null));
  }

  private static IllegalStateException interrupted(InterruptedException e) {
    Thread.currentThread().interrupt();
    return new IllegalStateException("interrupted while waiting for the kubelet", e);
  }
}

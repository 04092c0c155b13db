package dev.podrace.junit;

import static java.util.Objects.requireNonNull;

import dev.podrace.kube.cluster.LocalCluster;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A whole cluster for the length of one test: an API server, the workload controllers, a scheduler,
 * and nodes whose containers are in memory.
 *
 * <pre>{@code
 * @RegisterExtension EmbeddedCluster cluster = EmbeddedCluster.create();
 *
 * cluster.client().resource(deployment).create();
 * cluster.pods(Map.of("app", "web")).any().exit("server", 137);
 * cluster.advance(Duration.ofMinutes(5));
 * }</pre>
 *
 * <p>Its clock stands still until the test moves it. What needs no wait, such as a rollout of pods
 * with no probe, happens at once in the background. A probe, a back-off, a grace period and a
 * deadline need the clock. The code under test runs in real time, and no call waits for it.
 *
 * <p>Settings come before the start. In a static field, one cluster serves the whole class. When a
 * test fails, the cluster's recent history goes to standard error.
 */
public final class EmbeddedCluster
    implements BeforeAllCallback,
        BeforeEachCallback,
        AfterEachCallback,
        AfterAllCallback,
        AutoCloseable {
  private static final String NAMESPACE = "default";

  private int nodes = LocalCluster.USUAL_NODES;
  private Patience patience = new Patience(Duration.ofMinutes(1));
  private boolean clockRuns;
  private KubeletRelease release = KubeletRelease.DEFAULT;
  private @Nullable RunningCluster running;
  private boolean closed;

  /** The test classes that it serves as a whole, nested ones included. */
  private int classes;

  private EmbeddedCluster() {}

  /** Returns a cluster that starts before each test, or when it is first used. */
  public static EmbeddedCluster create() {
    return new EmbeddedCluster();
  }

  /** Sets the count of nodes, which are {@code node-1} and so on. The default is 3. */
  public EmbeddedCluster withNodes(int count) {
    requireStopped();
    LocalCluster.requireNodeCount(count);
    nodes = count;
    return this;
  }

  /** Chooses the kubelet that the nodes behave like. */
  public EmbeddedCluster kubelet(KubeletRelease chosen) {
    requireStopped();
    release = requireNonNull(chosen, "release");
    return this;
  }

  /** Sets how long, in real time, a call waits before it fails the test. The default is 1 min. */
  public EmbeddedCluster withPatience(Duration time) {
    requireStopped();
    if (time.compareTo(Patience.LEAST) < 0) {
      throw new IllegalArgumentException("the patience must be 100 ms or more, not " + time);
    }
    patience = new Patience(time);
    return this;
  }

  /**
   * Lets the clock also run by itself, for code under test that blocks until a probe has passed.
   */
  public EmbeddedCluster withRunningClock() {
    requireStopped();
    clockRuns = true;
    return this;
  }

  /** Starts an empty cluster, unless it runs. Without JUnit, call this and {@link #close}. */
  public synchronized EmbeddedCluster start() {
    if (running == null) {
      running = new RunningCluster(nodes, release, patience, clockRuns);
    }
    closed = false;
    return this;
  }

  /**
   * Returns an administrator's client, whose namespace is {@code default}. It is closed with the
   * cluster. It needs fabric8's {@code kubernetes-client} on the class path.
   */
  public KubernetesClient client() {
    return host().client();
  }

  /**
   * Returns a kubeconfig for any other client, in a temporary folder that goes with the cluster.
   */
  public Path kubeconfig() {
    return host().kubeconfig();
  }

  /**
   * Writes a kubeconfig there, and returns the path. The file goes with the cluster.
   *
   * @throws java.io.UncheckedIOException if there is a file that podrace did not write
   */
  public Path kubeconfig(Path file) {
    return host().kubeconfig(file);
  }

  /**
   * Installs a custom kind. It takes the definition that fabric8's generator has put on the class
   * path. If there is none, the kind gets the status subresource and takes any fields.
   */
  public EmbeddedCluster install(Class<? extends HasMetadata> type) {
    CustomKinds.install(host(), type.getName(), CustomKinds.of(type));
    return this;
  }

  /** Installs the definitions of custom kinds that are in a YAML or JSON file. */
  public EmbeddedCluster install(Path file) {
    CustomKinds.install(host(), file, CustomKinds.in(file));
    return this;
  }

  /** Returns the pod of this name in {@code default}. It need not exist yet. */
  public PodControl pod(String name) {
    return pod(NAMESPACE, name);
  }

  /** Returns whichever pod has this name when it is used. It need not exist yet. */
  public PodControl pod(String namespace, String name) {
    return new PodControl(
        host(),
        patience,
        "pod " + namespace + "/" + name,
        pod ->
            name.equals(pod.getMetadata().getName())
                && namespace.equals(pod.getMetadata().getNamespace()));
  }

  /** Returns the pods in {@code default} that have all these labels. */
  public PodGroup pods(Map<String, String> labels) {
    return pods(NAMESPACE, labels);
  }

  /** Returns the pods of a namespace that have all these labels. */
  public PodGroup pods(String namespace, Map<String, String> labels) {
    return new PodGroup(host(), namespace, Map.copyOf(labels));
  }

  /** Returns one of the cluster's own nodes. */
  public NodeControl node(String name) {
    return new NodeControl(host(), name);
  }

  /**
   * Says what containers of this name do when they start from now on, in any pod, as in {@code run
   * 30s; exit 1 | run 1m; exit 0}. With no script, an init container exits with 0 at once, and any
   * other runs until it is stopped.
   *
   * @throws IllegalArgumentException naming the step that is not understood
   */
  public void script(String container, String script) {
    host().script(any -> true, container, script);
  }

  /**
   * Waits until the controllers and the kubelets have nothing left to do. It does not move the
   * clock.
   */
  public void settle() {
    host().tick(Duration.ZERO);
  }

  /** Moves the clock, and settles. Every probe, back-off and deadline on the way takes its turn. */
  public void advance(Duration time) {
    host().tick(time);
  }

  /** Returns how far the clock has come. */
  public Duration elapsed() {
    return host().elapsed();
  }

  /**
   * Returns the time on the cluster's clock, which began at the real time. Objects' times are its.
   */
  public Instant now() {
    return Instant.ofEpochSecond(host().cluster.now());
  }

  /** Returns the last 100 changes and warnings, a line for each. */
  public String history() {
    return String.join("\n", host().cluster.history());
  }

  /** Stops the cluster, and forgets all that it held. It can be started again. */
  @Override
  public synchronized void close() {
    if (running != null) {
      running.close();
    }
    running = null;
    closed = true;
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    classes++;
    start();
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    start();
  }

  @Override
  public void afterEach(ExtensionContext context) {
    if (running != null && context.getExecutionException().isPresent()) {
      System.err.println(
          "The cluster's recent history, in " + context.getDisplayName() + ":\n" + history());
    }
    if (classes == 0) {
      close();
    }
  }

  @Override
  public void afterAll(ExtensionContext context) {
    if (--classes == 0) {
      close();
    }
  }

  private synchronized RunningCluster host() {
    if (closed) {
      throw new IllegalStateException("the cluster has been closed: start() gives a new one");
    }
    return requireNonNull(start().running);
  }

  private synchronized void requireStopped() {
    if (running != null) {
      throw new IllegalStateException(
          "the cluster is running already: give settings where it is declared");
    }
  }
}

package dev.podrace.junit;

import static java.util.Objects.requireNonNull;

import dev.podrace.model.control.ContainerScript;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A node for the length of one test, on fabric8's mock server in CRUD mode or on a real API server.
 * Its kubelet is podrace's, which behaves like 1.34, and its containers are in memory.
 *
 * <pre>{@code
 * @RegisterExtension EmbeddedKubelet kubelet = EmbeddedKubelet.on(() -> client);
 *
 * kubelet.pod("web").exit("app", 137);
 * kubelet.advance(Duration.ofMinutes(5));
 * }</pre>
 *
 * <p>The node's clock stands still until the test moves it. What needs no wait, such as starting a
 * pod, happens at once in the background; a probe, a back-off and a grace period need the clock.
 * Each call that acts on the node first lets it see all that the API server holds, and returns when
 * it has written all that follows.
 *
 * <p>Settings come before the start. Use one instance from one test at a time.
 */
public final class EmbeddedKubelet implements BeforeEachCallback, AfterEachCallback, AutoCloseable {
  private final Supplier<? extends @Nullable KubernetesClient> client;
  private String nodeName = "podrace";
  private Set<String> namespaces = Set.of();
  private Patience patience = new Patience(Duration.ofMinutes(1));
  private boolean clockRuns;
  private KubeletRelease release = KubeletRelease.DEFAULT;
  private volatile @Nullable AttachedNode node;

  private EmbeddedKubelet(Supplier<? extends @Nullable KubernetesClient> client) {
    this.client = client;
  }

  /**
   * Returns a node that joins the client's cluster before each test. The client is asked for then,
   * after other extensions have injected it and before {@code @BeforeEach} methods run. It stays
   * the caller's to close.
   */
  public static EmbeddedKubelet on(Supplier<? extends @Nullable KubernetesClient> client) {
    return new EmbeddedKubelet(requireNonNull(client, "client"));
  }

  /** Chooses the kubelet that the node behaves like. */
  public EmbeddedKubelet kubelet(KubeletRelease chosen) {
    requireStopped();
    release = requireNonNull(chosen, "release");
    return this;
  }

  /** Sets the node's name, which is {@code podrace} by default. */
  public EmbeddedKubelet named(String name) {
    requireStopped();
    nodeName = requireNonNull(name, "name");
    return this;
  }

  /**
   * Sets the namespaces whose pods are bound to this node if they name none. The default is all on
   * the mock server, and the client's own on a real one. With no names, it is the default again.
   */
  public EmbeddedKubelet schedulingIn(String... names) {
    requireStopped();
    namespaces = Set.copyOf(Arrays.asList(names));
    return this;
  }

  /** Sets how long, in real time, a call waits before it fails the test. The default is 1 min. */
  public EmbeddedKubelet withPatience(Duration time) {
    requireStopped();
    if (time.compareTo(Patience.LEAST) < 0) {
      throw new IllegalArgumentException("the patience must be 100 ms or more, not " + time);
    }
    patience = new Patience(time);
    return this;
  }

  /**
   * Lets the clock also run by itself, for code under test that blocks until a probe has passed.
   * How far it has come at a given line of the test then depends on the machine.
   */
  public EmbeddedKubelet withRunningClock() {
    requireStopped();
    clockRuns = true;
    return this;
  }

  /**
   * Joins the cluster, and waits until the node is Ready. JUnit does this for a registered
   * extension; call it yourself, and {@link #close}, where the client is made later.
   *
   * @throws IllegalStateException if the server cannot be used, or has a real node of this name
   */
  public EmbeddedKubelet start() {
    requireStopped();
    KubernetesClient given = client.get();
    if (given == null) {
      throw new IllegalStateException(
          "the client is still null, since extensions start before @BeforeEach methods. Set it in"
              + " its declaration or in @BeforeAll; or drop @RegisterExtension, and call start() and"
              + " close() yourself");
    }
    node = AttachedNode.start(given, nodeName, namespaces, patience, clockRuns, release);
    return this;
  }

  /** Returns the pod of this name in the client's namespace. It need not exist yet. */
  public PodControl pod(String name) {
    return pod(node().defaultNamespace(), name);
  }

  /** Returns whichever pod has this name when it is used. It need not exist yet. */
  public PodControl pod(String namespace, String name) {
    return new PodControl(
        node(),
        patience,
        "pod " + namespace + "/" + name,
        pod ->
            name.equals(pod.getMetadata().getName())
                && namespace.equals(pod.getMetadata().getNamespace()));
  }

  /**
   * Returns the one pod, in any namespace, that has this label when it is used: for a pod whose
   * name is generated. While there are several, its methods wait.
   */
  public PodControl podWithLabel(String key, String value) {
    return new PodControl(
        node(),
        patience,
        "pod with the label " + key + "=" + value,
        pod ->
            value.equals(
                Objects.requireNonNullElse(pod.getMetadata().getLabels(), Map.<String, String>of())
                    .get(key)));
  }

  /**
   * Says what containers of this name do when they start from now on, in any pod, as in {@code run
   * 30s; exit 1 | run 1m; exit 0}. With no script, an init container exits with 0 at once, and any
   * other runs until it is stopped.
   *
   * @throws IllegalArgumentException naming the step that is not understood
   * @see ContainerScript#parse
   */
  public void script(String container, String script) {
    node().script(container, ContainerScript.parse(script));
  }

  /**
   * Waits until the node has acted on all that the API server holds. It does not move the clock.
   */
  public void settle() {
    node().settle();
  }

  /**
   * Moves the node's clock. Every probe, back-off and deadline on the way takes its turn. The code
   * under test is not waited for between them, and its own timers do not move.
   */
  public void advance(Duration time) {
    node().advance(time);
  }

  /** Returns how far the node's clock has come in this test. */
  public Duration elapsed() {
    return node().elapsed();
  }

  /** Restarts the kubelet. Containers run on, and back-offs are forgotten. */
  public void restart() {
    node().restartKubelet();
  }

  /** Stops the node, and deletes it with the pods that are bound to it. It can be started again. */
  @Override
  public void close() {
    AttachedNode last = node;
    node = null;
    if (last != null) {
      last.close();
    }
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    start();
  }

  @Override
  public void afterEach(ExtensionContext context) {
    close();
  }

  AttachedNode node() {
    AttachedNode running = node;
    if (running == null) {
      throw new IllegalStateException(
          "the kubelet is not running: annotate its field with @RegisterExtension, or call start()");
    }
    return running;
  }

  private void requireStopped() {
    if (node != null) {
      throw new IllegalStateException(
          "the kubelet is running already: give settings where it is declared, and start it once");
    }
  }
}

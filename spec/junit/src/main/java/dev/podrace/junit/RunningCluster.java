package dev.podrace.junit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.podrace.kube.api.Reply;
import dev.podrace.kube.api.Request;
import dev.podrace.kube.api.type.Trees;
import dev.podrace.kube.cluster.ClusterServer;
import dev.podrace.kube.cluster.KubeconfigFile;
import dev.podrace.kube.cluster.LocalCluster;
import dev.podrace.kube.node.ScriptedRuntime;
import dev.podrace.model.Kubelet;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.View;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.control.ContainerScript;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An {@link EmbeddedCluster} from its start to its close. It opens no port until a client needs
 * one.
 */
final class RunningCluster implements PodHost, AutoCloseable {
  /** A new one would spend longer on fabric8's classes than a cluster takes to start. */
  private static final class Shared {
    static final KubernetesSerialization SERIALIZATION = new KubernetesSerialization();
  }

  private record Script(Predicate<Pod> pods, String container, ContainerScript steps) {}

  final LocalCluster cluster;
  final Patience patience;
  private final boolean clockRuns;
  private final List<Script> scripts = new CopyOnWriteArrayList<>();
  private final Deque<Runnable> closers = new ArrayDeque<>();
  private final ExecutorService waiter = Executors.newCachedThreadPool();
  private @Nullable ClusterServer server;
  private @Nullable KubernetesClient client;
  private @Nullable Path kubeconfig;

  RunningCluster(int nodes, KubeletRelease release, Patience patience, boolean clockRuns) {
    ClusterServer.prepare();
    this.patience = patience;
    this.clockRuns = clockRuns;
    this.cluster =
        new LocalCluster(nodes, new ScriptedRuntime(this::scriptOf), release.profile::onThreads);
    if (clockRuns) {
      cluster.runClock();
    }
  }

  private Optional<ContainerScript> scriptOf(Pod pod, String container) {
    return scripts.stream()
        .filter(each -> each.container().equals(container) && each.pods().test(pod))
        .findFirst()
        .map(Script::steps);
  }

  /** Pods that exist already start first, so that the script does not race with them. */
  void script(Predicate<Pod> pods, String container, String text) {
    ContainerScript steps = ContainerScript.parse(text);
    tick(Duration.ZERO);
    scripts.add(0, new Script(pods, container, steps));
  }

  private synchronized ClusterServer server() {
    if (server == null) {
      server = new ClusterServer(cluster);
      closers.push(server::close);
    }
    return server;
  }

  @Override
  public synchronized KubernetesClient client() {
    // An operator that stops closes the client that it was given.
    if (client == null || client.getHttpClient().isClosed()) {
      // Nothing comes from the environment, so no setting of the machine can lead it elsewhere.
      Config config =
          new ConfigBuilder(Config.empty())
              .withMasterUrl(server().url())
              .withCaCertData(server().authority())
              .withOauthToken(server().token())
              .withNamespace("default")
              .withRequestRetryBackoffLimit(0)
              .build();
      client =
          new KubernetesClientBuilder()
              .withKubernetesSerialization(Shared.SERIALIZATION)
              .withConfig(config)
              .build();
      closers.push(client::close);
    }
    return client;
  }

  synchronized Path kubeconfig() {
    if (kubeconfig == null) {
      try {
        Path folder = Files.createTempDirectory("podrace-");
        closers.push(
            () -> {
              var unused = folder.toFile().delete();
            });
        kubeconfig = kubeconfig(folder.resolve("kubeconfig"));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return kubeconfig;
  }

  synchronized Path kubeconfig(Path file) {
    try {
      closers.push(new KubeconfigFile(file, server())::close);
      return file;
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write the kubeconfig: " + e.getMessage(), e);
    }
  }

  /** Sends a request as the test itself. A patch is applied, and wins any conflict. */
  Reply.Whole send(String method, String path, Tree body) {
    boolean applies = method.equals("PATCH");
    return (Reply.Whole)
        cluster.handle(
            Request.of(
                method,
                path + (applies ? "?fieldManager=podrace&force=true" : ""),
                Map.of(
                    "content-type", applies ? "application/apply-patch+yaml" : "application/json"),
                body.toString().getBytes(UTF_8)));
  }

  static Pod toPod(Tree pod) {
    return Trees.to(Pod.class, pod);
  }

  private View<Tree> pods() {
    return cluster.kinds().view(Resources.PODS);
  }

  @Override
  public List<Pod> settle() {
    tick(Duration.ZERO);
    return serversPods();
  }

  @Override
  public List<Pod> serversPods() {
    return pods().list().stream().map(RunningCluster::toPod).toList();
  }

  @Override
  public Optional<Pod> reread(Pod pod) {
    return pods()
        .get(new Name(pod.getMetadata().getNamespace(), pod.getMetadata().getName()))
        .filter(now -> Meta.uid(now).equals(pod.getMetadata().getUid()))
        .map(RunningCluster::toPod);
  }

  @Override
  public boolean hosts(Pod pod) {
    return cluster.nodeNames().contains(String.valueOf(pod.getSpec().getNodeName()));
  }

  @Override
  public String whyNotHosted(Pod pod) {
    return pod.getSpec().getNodeName() != null
        ? "It is on " + pod.getSpec().getNodeName() + ", which has no kubelet."
        : "It is on no node: "
            + pod.getStatus().getConditions().stream()
                .map(each -> each.getMessage())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("it names another scheduler.");
  }

  @Override
  public Kubelet kubeletOf(Pod pod) {
    return cluster.node(pod.getSpec().getNodeName()).kubelet();
  }

  @Override
  public void tick(Duration time) {
    if (time.isNegative()) {
      throw new IllegalArgumentException("the clock cannot go back, but was given " + time);
    }
    Future<?> work = waiter.submit(() -> cluster.advance(time));
    try {
      work.get(patience.limit().toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      throw new IllegalStateException(
          String.valueOf(requireNonNull(e.getCause()).getMessage()), e.getCause());
    } catch (TimeoutException e) {
      throw new AssertionError(
          "the cluster has not come to rest in "
              + patience.limit().toMillis()
              + " ms of real time: does the code under test write without end? withPatience() allows more",
          e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while waiting for the cluster", e);
    } finally {
      work.cancel(true);
    }
  }

  @Override
  public Duration elapsed() {
    return cluster.elapsed();
  }

  @Override
  public boolean clockRuns() {
    return clockRuns;
  }

  @Override
  public synchronized void close() {
    closers.forEach(Runnable::run);
    cluster.close();
    waiter.shutdownNow();
  }

  @Override
  public void shutDownNodeOf(Pod pod) {
    cluster.shutDown(pod.getSpec().getNodeName());
  }

  @Override
  public boolean servesEvictions() {
    return true;
  }
}

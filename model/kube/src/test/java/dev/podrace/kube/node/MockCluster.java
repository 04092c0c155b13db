package dev.podrace.kube.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.podrace.kube.Manifests;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.server.mock.KubernetesCrudDispatcher;
import io.fabric8.kubernetes.client.server.mock.KubernetesMockServer;
import io.fabric8.mockwebserver.Context;
import io.fabric8.mockwebserver.MockWebServer;
import io.fabric8.mockwebserver.http.MockResponse;
import io.fabric8.mockwebserver.http.RecordedRequest;
import java.io.ByteArrayInputStream;
import java.net.InetAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.logging.Level;
import java.util.logging.Logger;

/** fabric8's mock server in CRUD mode, on loopback, with a client that knows nothing else. */
final class MockCluster implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final Logger SERVER_LOG = Logger.getLogger(MockWebServer.class.getName());

  final KubernetesClient client;
  private final KubernetesMockServer server;

  /** Sees each request first, and may answer in the server's place. */
  volatile Function<RecordedRequest, Optional<MockResponse>> interceptor = any -> Optional.empty();

  MockCluster() {
    SERVER_LOG.setLevel(Level.WARNING);
    KubernetesCrudDispatcher crud =
        new KubernetesCrudDispatcher() {
          @Override
          public MockResponse dispatch(RecordedRequest request) {
            return interceptor.apply(request).orElseGet(() -> super.dispatch(request));
          }
        };
    server =
        new KubernetesMockServer(new Context(), new MockWebServer(), new HashMap<>(), crud, false);
    server.init(InetAddress.getLoopbackAddress(), 0);
    Config config = Config.empty();
    config.setMasterUrl("http://127.0.0.1:" + server.getPort() + "/");
    config.setNamespace("default");
    config.setWatchReconnectInterval(20);
    client = new KubernetesClientBuilder().withConfig(config).build();
  }

  static Pod pod(String metadata, String spec) {
    String yaml =
        "{apiVersion: v1, kind: Pod, metadata: {%s}, spec: {%s}}".formatted(metadata, spec);
    return Manifests.read("test", new ByteArrayInputStream(yaml.getBytes(UTF_8)))
        .pods()
        .get(0)
        .pod();
  }

  Pod create(String metadata, String spec) {
    return client.resource(pod(metadata, spec)).create();
  }

  Pod get(String name) {
    return client.pods().withName(name).get();
  }

  Pod awaitPod(String name, Predicate<Pod> wanted) {
    return eventually(
        () -> get(name), pod -> pod != null && pod.getStatus() != null && wanted.test(pod));
  }

  Pod awaitPhase(String name, String phase) {
    return awaitPod(name, pod -> phase.equals(pod.getStatus().getPhase()));
  }

  static <T> T eventually(Callable<T> value, Predicate<T> wanted) {
    return await().atMost(PATIENCE).pollInterval(Duration.ofMillis(30)).until(value, wanted);
  }

  @Override
  public void close() {
    client.close();
    server.destroy();
  }
}

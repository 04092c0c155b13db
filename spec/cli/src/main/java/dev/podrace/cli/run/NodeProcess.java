package dev.podrace.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.InetAddresses;
import com.sun.management.OperatingSystemMXBean;
import com.sun.net.httpserver.HttpServer;
import dev.podrace.cli.io.BadInput;
import dev.podrace.cli.io.Console;
import dev.podrace.cri.CriRuntime;
import dev.podrace.kube.node.ClusterNode;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.Resources;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.logging.Handler;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Puts a node together from the command's options, and runs it until the process is ended. */
record NodeProcess(NodeCommand options, Console console) {
  private static final String UNIX = "unix://";
  private static final String IDLE_SECONDS = "15";
  private static final int HIGHEST_PORT = 65_535;

  void run() throws InterruptedException {
    if (!InetAddresses.isInetAddress(options.ip)) {
      throw new BadInput("--node-ip: '" + options.ip + "' is not an IP address");
    }
    if (options.manifests != null && Files.isRegularFile(options.manifests)) {
      throw new BadInput("--pod-manifest-path: " + options.manifests + " is not a folder");
    }
    String name = nodeName();
    Optional<Path> socket = Optional.ofNullable(options.endpoint).map(NodeProcess::socket);
    // When the network drops them, each idle connection costs a request its timeout.
    System.setProperty("jdk.httpclient.keepalive.timeout", IDLE_SECONDS);
    KubernetesClient client = Kubeconfig.connect(options.kubeconfig);
    Optional<HttpServer> health = bindHealthPort();
    logToConsole();
    ClusterNode.Builder builder =
        ClusterNode.builder(client, name).nodeIp(options.ip).eventListener(this::log);
    if (options.manifests != null) {
      builder.staticPods(options.manifests);
    }
    if (options.noTaint) {
      builder.withoutTaint();
    }
    socket.ifPresent(
        path ->
            builder
                .runtime(new CriRuntime(path, name, options.ip, options.root))
                .capacity(machine()));
    ClusterNode node = builder.start();
    health.ifPresent(server -> serve(server, node));
    Runtime.getRuntime().addShutdownHook(new Thread(node::close));
    new CountDownLatch(1).await();
  }

  private static Path socket(String endpoint) {
    if (!endpoint.startsWith(UNIX + "/")) {
      throw new BadInput(
          "--container-runtime-endpoint: '" + endpoint + "' must be like unix:///path/to/socket");
    }
    if (!System.getProperty("os.name").equals("Linux")) {
      throw new BadInput("--container-runtime-endpoint: real containers need Linux");
    }
    return Path.of(endpoint.substring(UNIX.length()));
  }

  private String nodeName() {
    try {
      Path kernel = Path.of("/proc/sys/kernel/hostname"); // Java would look the name up in DNS.
      String name = options.name;
      if (name == null) {
        name =
            Files.exists(kernel)
                ? Files.readAllLines(kernel).get(0)
                : InetAddress.getLocalHost().getHostName();
      }
      name = name.strip().toLowerCase(Locale.ROOT);
      if (!name.matches("[a-z0-9]([a-z0-9.-]{0,61}[a-z0-9])?")) {
        throw new BadInput(
            "'"
                + name
                + "' cannot name a node: give --hostname-override up to 63 letters, digits, dots and hyphens");
      }
      return name;
    } catch (IOException e) {
      throw new BadInput("cannot tell the host's name: give --hostname-override", e);
    }
  }

  private static Resources machine() {
    return new Resources(
        Runtime.getRuntime().availableProcessors() * 1000L,
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize());
  }

  private Optional<HttpServer> bindHealthPort() {
    int port = options.healthPort;
    if (port < 0 || port > HIGHEST_PORT) {
      throw new BadInput("--healthz-port: " + port + " is not a port");
    }
    try {
      return port == 0
          ? Optional.empty()
          : Optional.of(
              HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0));
    } catch (IOException e) {
      throw new BadInput("--healthz-port: cannot listen on " + port + ": " + e.getMessage(), e);
    }
  }

  private static void serve(HttpServer server, ClusterNode node) {
    server.createContext(
        "/healthz",
        exchange -> {
          try (exchange) {
            boolean live = node.kubelet().health().isLive();
            byte[] body = (live ? "ok" : "the sync loop is stuck").getBytes(UTF_8);
            exchange.sendResponseHeaders(live ? 200 : 500, body.length);
            exchange.getResponseBody().write(body);
          }
        });
    server.start();
  }

  private void log(PodEvent event) {
    log(event.podName() + " " + event.reason().apiName() + ": " + event.message());
  }

  private void log(String text) {
    console.complain(Instant.now() + " " + text);
  }

  /** A log line may quote a pod or a runtime, so it is escaped like all other output. */
  private void logToConsole() {
    LogManager.getLogManager().reset();
    Logger.getLogger("")
        .addHandler(
            new Handler() {
              @Override
              public void publish(LogRecord line) {
                log(line.getMessage() + (line.getThrown() == null ? "" : ": " + line.getThrown()));
              }

              @Override
              public void flush() {}

              @Override
              public void close() {}
            });
  }
}

package dev.podrace.cri;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import dev.podrace.cri.wire.Wire;
import dev.podrace.kube.Manifests;
import dev.podrace.kube.node.Stamps;
import dev.podrace.model.Kubelet;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.port.HookResult;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A kubelet on the adapter, against a runtime in this process. */
@EnabledOnOs(OS.LINUX)
class CriRuntimeTest {
  @TempDir Path root;
  private final List<PodEvent> events = new CopyOnWriteArrayList<>();
  private final CompletableFuture<io.fabric8.kubernetes.api.model.Pod> whole =
      new CompletableFuture<>();
  private FakeRuntime fake;
  private CriRuntime runtime;
  private Kubelet kubelet;
  private Pod pod;

  @BeforeEach
  void start() throws IOException {
    fake = new FakeRuntime(root.resolve("s"));
    runtime = new CriRuntime(root.resolve("s"), "n1", "127.0.0.1", root);
    Kubelet.Builder builder = Kubelet.builder().speedUp(20).eventRecorder(events::add);
    runtime.plugInto(
        builder,
        uid ->
            Optional.of(whole.join()).filter(it -> it.getMetadata().getUid().equals(uid.value())));
    kubelet = builder.start();
  }

  @AfterEach
  void close() {
    whole.cancel(false);
    kubelet.close();
    runtime.close();
    fake.close();
  }

  @Test
  void runsAPodAndLeavesNothingOfItBehind() throws IOException {
    Path outside =
        Files.writeString(Files.createDirectory(root.resolve("outside")).resolve("file"), "");
    create(
        "volumes: [{name: data, emptyDir: {}}],",
        "env: [{name: A, value: a}, {name: B, value: '$(A)b'}], command: [echo], args: ['$(B) $$(B) $(C)'],"
            + " volumeMounts: [{name: data, mountPath: /data}], resources: {limits: {cpu: 500m}}");
    awaitStatus(PodStatus::isReady);

    assertThat(fake.images).containsExactly("app:1");
    Wire.ContainerConfig config = fake.configs.values().iterator().next();
    assertThat(config.getArgsList()).containsExactly("ab $(B) $(C)");
    assertThat(config.getLinux().getLimits().getCpuQuota()).isEqualTo(50_000);
    Path data = Path.of(config.getMounts(0).getHostPath());
    Files.createSymbolicLink(data.resolve("link"), outside.getParent());

    deleteAndAwaitPurge();
    assertThat(data).doesNotExist();
    assertThat(root.resolve("pods")).isEmptyDirectory();
    assertThat(outside).exists();
  }

  @ParameterizedTest
  @CsvSource({
    "SYSTEMD, false, /podrace.slice",
    "CGROUPFS, true, /podrace",
    ", true, /podrace.slice",
    ", false, /podrace"
  })
  void theCgroupParentSuitsTheRuntimesDriver(
      Wire.RuntimeConfig.CgroupDriver told, boolean inItsConfig, String parent) {
    fake.cgroupDriver = Optional.ofNullable(told);
    fake.verboseConfig =
        """
        {"containerd": {"defaultRuntimeName": "runc", "runtimes": {
          "other": {"options": {"SystemdCgroup": true}}, "runc": {"options": {"SystemdCgroup": %s}}}}}
        """
            .formatted(inItsConfig);

    create("", "");
    awaitStatus(PodStatus::isReady);

    assertThat(fake.cgroupParents).containsExactly(parent, parent);
  }

  @Test
  void aSandboxGetsFourMinutesAndTheStatusHasTheRuntimesImage() {
    create("", "");
    PodStatus ready = awaitStatus(PodStatus::isReady);

    var stamped =
        new Stamps(runtime, "127.0.0.1", InstantSource.system())
            .statusOf(pod.withStatus(ready), null);

    assertThat(stamped.getContainerStatuses().get(0))
        .extracting("image", "imageID")
        .containsExactly("registry.example/app:1", "sha256:1");
    assertThat(fake.secondsForSandbox).isBetween(121L, 240L);
  }

  @ParameterizedTest
  @CsvSource({"true, true", "false, true", "hang, false"})
  void aRestartedNodeRunsAPostStartHookAgainOnlyIfItWasCutOff(String command, boolean ends)
      throws IOException {
    fake.longestStop = 0; // The container outlives a hook that fails.
    create("", "lifecycle: {postStart: {exec: {command: ['" + command + "']}}}");
    eventually(() -> fake.log.contains("exec " + command));
    if (ends) {
      eventually(
          () ->
              fake.log.size() > 1
                  || kubelet.api().getPod(pod.name()).orElseThrow().status().isReady());
    }
    kubelet.close();
    runtime.close();
    ContainerId container =
        new ContainerId(pod.uid(), "fake://" + fake.containers.keySet().iterator().next());

    try (CriChannel cri = new CriChannel(root.resolve("s"))) {
      Specs specs = new Specs(uid -> Optional.of(whole.join()));
      Handlers handlers =
          new Handlers(cri, new Inventory(cri, new Marks("n1")), specs, "127.0.0.1");
      Hooks restarted =
          new Hooks(
              handlers, new PodDirectories(root, specs), ForkJoinPool.commonPool(), uid -> {});

      assertThat(
              restarted
                  .run(container, HookType.POST_START, Optional.empty())
                  .map(HookResult::succeeded))
          .isEqualTo(ends ? Optional.of(Boolean.valueOf(command)) : Optional.empty());
      eventually(() -> Collections.frequency(fake.log, "exec " + command) == (ends ? 1 : 2));
    }
  }

  @Test
  void adoptsItsOwnSandboxesAndLeavesOthersAlone() {
    var foreign =
        Wire.SandboxList.Item.newBuilder()
            .setId("foreign")
            .setName(Wire.SandboxName.newBuilder().setUid("theirs"))
            .putLabels("podrace.dev/node", "n2")
            .build();
    fake.sandboxes.put("foreign", foreign);
    create("", "");
    awaitStatus(PodStatus::isReady);

    kubelet.restart();
    kubelet.api().deletePod(pod.name(), pod.uid(), Duration.ofSeconds(30));

    eventually(fake.containers::isEmpty);
    eventually(() -> fake.sandboxes.size() <= 1);
    assertThat(fake.sandboxes.values()).containsExactly(foreign);
    assertThat(fake.configs).hasSize(1);
  }

  @Test
  void aShorterGracePeriodCutsAHookAndAStopShort() {
    fake.longestStop = 2;
    create(
        "", "lifecycle: {postStart: {exec: {command: [up]}}, preStop: {exec: {command: [hang]}}}");
    awaitStatus(PodStatus::isReady);
    kubelet.api().deletePod(pod.name(), pod.uid(), Duration.ofHours(1));
    eventually(() -> fake.log.contains("exec hang"));

    kubelet.api().deletePod(pod.name(), pod.uid(), Duration.ofSeconds(1));

    eventually(fake.sandboxes::isEmpty);
    assertThat(fake.log).containsExactly("exec up", "exec hang", "stop within 2");
  }

  @Test
  void aStopThatIsUnderWayIsShortened() {
    fake.longestStop = 2;
    create("", "");
    awaitStatus(PodStatus::isReady);
    kubelet.api().deletePod(pod.name(), pod.uid(), Duration.ofHours(1));
    eventually(() -> !fake.log.isEmpty());

    kubelet.api().deletePod(pod.name(), pod.uid(), Duration.ofSeconds(2));

    eventually(fake.sandboxes::isEmpty);
    assertThat(fake.log).containsExactly("stop within 3600", "stop within 2");
  }

  @Test
  void aStopThatFailsIsReportedAndRepeated() {
    fake.stopsToFail.set(1);
    create("", "");
    awaitStatus(PodStatus::isReady);

    deleteAndAwaitPurge();

    assertThat(events).extracting(PodEvent::message).contains("StopContainer: the stop broke");
  }

  @Test
  void aCommandThatTimesOutFailsItsProbe() {
    create("restartPolicy: Never,", "livenessProbe: {exec: {command: [slow]}, periodSeconds: 1}");

    awaitStatus(status -> status.phase().isTerminal());

    assertThat(events).extracting(PodEvent::message).contains("liveness probe failed");
  }

  @Test
  void readinessFollowsAnHttpServerThroughARedirect() throws IOException {
    AtomicInteger answer = new AtomicInteger(200);
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          exchange.getResponseHeaders().add("Location", "/real");
          exchange.sendResponseHeaders(
              exchange.getRequestURI().getPath().equals("/real") ? answer.get() : 302, -1);
          exchange.close();
        });
    server.start();
    try {
      create(
          "",
          "ports: [{name: web, containerPort: "
              + server.getAddress().getPort()
              + "}],"
              + " startupProbe: {tcpSocket: {port: web}, failureThreshold: 1000},"
              + " readinessProbe: {httpGet: {port: web, path: 'has moved'}, periodSeconds: 1}");
      awaitStatus(PodStatus::isReady);
      answer.set(503);
      assertThat(
              awaitStatus(status -> !status.isReady()).container("app").orElseThrow().isRunning())
          .isTrue();
    } finally {
      server.stop(0);
    }
  }

  @Test
  void aHostPathOfTheWrongTypeStartsNothing() {
    create("volumes: [{name: v, hostPath: {path: '" + root + "', type: File}}],", "");

    eventually(
        () ->
            events.stream().anyMatch(event -> event.message().endsWith("is not of the type File")));

    assertThat(fake.sandboxes).isEmpty();
  }

  private void create(String ofPod, String ofContainer) {
    Manifests.Entry entry = SupportTest.read(ofPod, ofContainer);
    pod = kubelet.api().createPod(entry.manifest());
    whole.complete(entry.pod().edit().editMetadata().withUid(pod.uid().value()).and().build());
  }

  private void deleteAndAwaitPurge() {
    kubelet.api().deletePod(pod.name(), pod.uid(), Duration.ofSeconds(30));
    eventually(() -> fake.sandboxes.isEmpty() && fake.containers.isEmpty());
  }

  private PodStatus awaitStatus(Predicate<PodStatus> wanted) {
    return await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> kubelet.api().getPod(pod.name()).orElseThrow().status(), wanted);
  }

  private static void eventually(Callable<Boolean> condition) {
    await().atMost(Duration.ofMinutes(1)).until(condition);
  }
}

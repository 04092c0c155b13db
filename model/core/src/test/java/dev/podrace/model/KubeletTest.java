package dev.podrace.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.podrace.model.component.Concurrency;
import dev.podrace.model.memory.PoolNetworkPlugin;
import dev.podrace.model.network.AddressPool;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.EventRecorder;
import dev.podrace.model.port.NetworkPlugin;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The wiring on real threads, over the in-memory ports and both implementations. */
@Tag("real-threads")
class KubeletTest {
  private static final Container APP = Container.of("app", "example/app");

  private final List<PodEvent> events = new CopyOnWriteArrayList<>();
  private Kubelet kubelet;

  @AfterEach
  void close() {
    kubelet.close();
  }

  @ParameterizedTest
  @EnumSource
  void takesPodsFromCreationToDeletion(Concurrency concurrency) {
    AddressPool pool = AddressPool.create(concurrency, PoolNetworkPlugin.ALL_FREE);
    kubelet = builder(concurrency).networkPlugin(new PoolNetworkPlugin(pool)).start();
    Container probed =
        APP.withProbe(ProbeType.STARTUP, Probe.DEFAULT)
            .withProbe(ProbeType.READINESS, Probe.DEFAULT)
            .withProbe(ProbeType.LIVENESS, Probe.DEFAULT);
    PodSpec spec =
        PodSpec.of(probed)
            .withInitContainers(
                Container.of("init", "example/init"),
                Container.of("proxy", "example/proxy").asSidecar())
            .withVolumes("data");
    List<Pod> pods = IntStream.range(0, 30).mapToObj(i -> create("web" + i, spec)).toList();

    pods.forEach(pod -> awaitStatus(pod, PodStatus::isReady));
    assertThat(kubelet.api().listPods())
        .extracting(pod -> pod.status().podIp().orElseThrow())
        .doesNotHaveDuplicates();

    pods.forEach(this::delete);
    soon()
        .until(
            () -> kubelet.api().listPods().isEmpty() && kubelet.parts().cache().uids().isEmpty());
    soon().until(() -> kubelet.parts().workers().uids().isEmpty());
    assertThat(kubelet.parts().ports().runtime().listPodSandboxes()).isEmpty();
    assertThat(kubelet.parts().ports().volumes().podsWithMounts()).isEmpty();
    assertThat(kubelet.parts().statuses().snapshot()).isEmpty();
    assertThat(pool.snapshot().held()).isEmpty();
    assertThat(containersWith(PodEvent.Reason.STARTED, pods.get(0)))
        .containsExactly("init", "proxy", "app");
    assertThat(containersWith(PodEvent.Reason.KILLING, pods.get(0)))
        .containsExactly("app", "proxy");
  }

  @ParameterizedTest
  @EnumSource
  void restartsACrashedContainerAndPrunesDeadOnes(Concurrency concurrency) {
    kubelet = builder(concurrency).start();
    Pod pod = create("web", PodSpec.of(APP));
    for (int restarts = 0; restarts < 3; restarts++) {
      awaitRunning(pod, restarts);
      assertThat(kubelet.workloads().exit(pod.uid(), "app", 7)).isTrue();
    }
    awaitRunning(pod, 3);

    assertThat(app(pod).lastState()).contains(new ContainerState.Terminated(7, "Error"));
    assertThat(kubelet.parts().ports().runtime().listContainers()).hasSizeLessThanOrEqualTo(3);
  }

  @Test
  void warnsOfTheBackOffAtTheSecondCrash() {
    kubelet = builder(Concurrency.LOCK_FREE).speedUp(1).start();
    Pod pod = create("web", PodSpec.of(APP));
    awaitRunning(pod, 0);
    kubelet.workloads().exit(pod.uid(), "app", 1);
    awaitRunning(pod, 1);
    kubelet.workloads().exit(pod.uid(), "app", 1);

    soon().until(() -> containersWith(PodEvent.Reason.BACK_OFF, pod).contains("app"));
  }

  @ParameterizedTest
  @CsvSource({"NEVER, 0, SUCCEEDED", "NEVER, 7, FAILED", "ON_FAILURE, 0, SUCCEEDED"})
  void endsAPodThatHasRunItsCourse(RestartPolicy policy, int exitCode, PodPhase phase) {
    kubelet = builder(Concurrency.LOCK_FREE).start();
    Pod pod = create("job", PodSpec.of(APP).withRestartPolicy(policy));
    awaitRunning(pod, 0);

    kubelet.workloads().exit(pod.uid(), "app", exitCode);

    awaitStatus(pod, status -> status.phase() == phase);
    assertThat(status(pod).isReady()).isFalse();
    assertThat(status(pod).podIp()).isPresent();
  }

  @ParameterizedTest
  @EnumSource
  void adoptsRunningPodsAfterARestart(Concurrency concurrency) {
    kubelet = builder(concurrency).start();
    Pod pod = create("web", PodSpec.of(APP.withProbe(ProbeType.READINESS, Probe.DEFAULT)));
    awaitStatus(pod, PodStatus::isReady);
    Optional<ContainerId> before = app(pod).id();

    kubelet.restart();
    kubelet.workloads().setProbeResult(pod.uid(), "app", ProbeType.READINESS, false);

    awaitStatus(pod, status -> !status.isReady());
    assertThat(app(pod).id()).isEqualTo(before);
    assertThat(containersWith(PodEvent.Reason.UNHEALTHY, pod)).hasSizeGreaterThanOrEqualTo(3);
  }

  @Test
  void replacesAContainerThatFailsLivenessAndKillsOneThatWillNotStop() {
    kubelet = builder(Concurrency.LOCK_FREE).start();
    Pod pod = create("web", PodSpec.of(APP.withProbe(ProbeType.LIVENESS, Probe.DEFAULT)));
    awaitRunning(pod, 0);

    kubelet.workloads().ignoreStopSignal(pod.uid(), "app");
    kubelet.workloads().setProbeResult(pod.uid(), "app", ProbeType.LIVENESS, false);

    awaitRunning(pod, 1);
    assertThat(app(pod).lastState()).contains(new ContainerState.Terminated(137, "Error"));
  }

  @Test
  void replacesAContainerWhoseSandboxDied() {
    kubelet = builder(Concurrency.LOCKING).start();
    Pod pod =
        create("web", PodSpec.of(APP).withInitContainers(Container.of("init", "example/init")));
    awaitRunning(pod, 0);

    kubelet.workloads().killSandbox(pod.uid());

    awaitRunning(pod, 1);
    assertThat(containersWith(PodEvent.Reason.STARTED, pod)).startsWith("init", "app", "init");
  }

  @ParameterizedTest
  @EnumSource
  void followsAStaticPodsManifest(Concurrency concurrency) {
    kubelet = builder(concurrency).start();
    PodManifest manifest = PodManifest.of("etcd", PodSpec.of(APP));
    for (PodManifest version : List.of(manifest, manifest.withLabel("revision", "2"))) {
      Optional<PodUid> uid = Optional.of(kubelet.manifests().write(version).uid());
      soon()
          .until(
              () ->
                  kubelet
                      .api()
                      .getPod(manifest.name())
                      .filter(mirror -> mirror.mirrorOf().equals(uid) && mirror.status().isReady())
                      .isPresent());
    }

    kubelet.manifests().remove(manifest.name());

    soon().until(() -> kubelet.api().listPods().isEmpty());
  }

  @Test
  void refusesAPodThatDoesNotFit() {
    kubelet = builder(Concurrency.LOCK_FREE).capacity(new Resources(1_000, 1 << 30)).start();
    PodSpec large = PodSpec.of(APP.withRequests(new Resources(600, 0)));
    Pod first = create("first", large);
    Pod second = create("second", large);

    awaitStatus(first, PodStatus::isReady);
    awaitStatus(second, status -> status.phase() == PodPhase.FAILED);
    assertThat(status(second))
        .isEqualTo(PodStatus.UNREPORTED.withPhase(PodPhase.FAILED, "OutOfcpu"));
  }

  @Test
  void takesAnyExceptionOfAUsersPortForAFailedCall() {
    NetworkPlugin pool =
        new PoolNetworkPlugin(AddressPool.create(Concurrency.LOCKING, PoolNetworkPlugin.ALL_FREE));
    AtomicInteger attempts = new AtomicInteger();
    NetworkPlugin flaky =
        new NetworkPlugin() {
          @Override
          public void setUpPod(SandboxId sandbox, String namespace) {
            if (attempts.incrementAndGet() <= 2) {
              throw new IllegalStateException("not yet");
            }
            pool.setUpPod(sandbox, namespace);
          }

          @Override
          public void tearDownPod(SandboxId sandbox, Optional<String> namespace) {
            pool.tearDownPod(sandbox, namespace);
          }

          @Override
          public String podIp(SandboxId sandbox, String namespace) {
            return pool.podIp(sandbox, namespace);
          }
        };
    kubelet = builder(Concurrency.LOCK_FREE).networkPlugin(flaky).start();

    awaitStatus(create("web", PodSpec.of(APP)), PodStatus::isReady);

    assertThat(events)
        .filteredOn(event -> event.reason() == PodEvent.Reason.FAILED_CREATE_POD_SANDBOX)
        .extracting(PodEvent::message)
        .containsExactly(
            "java.lang.IllegalStateException: not yet", "java.lang.IllegalStateException: not yet");
  }

  @Test
  void goesOnWhateverTheRecorderThrowsAndHoweverLongTheGrace() {
    EventRecorder failing =
        event -> {
          throw new AssertionError("expected by the test");
        };
    kubelet = builder(Concurrency.LOCK_FREE).eventRecorder(failing).start();
    Pod pod =
        create(
            "web",
            PodSpec.of(APP).withInitContainers(Container.of("proxy", "example/proxy").asSidecar()));
    awaitStatus(pod, PodStatus::isReady);

    kubelet.api().deletePod(pod.name(), pod.uid(), Duration.ofSeconds(Long.MAX_VALUE));

    soon().until(() -> kubelet.api().listPods().isEmpty());
  }

  @Test
  void leavesNoThreadBehind() {
    kubelet = builder(Concurrency.LOCK_FREE).start();
    awaitStatus(create("web", PodSpec.of(APP).onHostNetwork()), PodStatus::isReady);
    assertThat(ownThreads()).isNotEmpty();

    kubelet.close();

    soon().until(() -> ownThreads().isEmpty());
    assertThatThrownBy(kubelet::restart).hasMessage("this kubelet is closed");
  }

  private static List<String> ownThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .map(Thread::getName)
        .filter(name -> name.startsWith("podrace-"))
        .toList();
  }

  private Kubelet.Builder builder(Concurrency concurrency) {
    return Kubelet.builder().concurrency(concurrency).speedUp(200).eventRecorder(events::add);
  }

  private Pod create(String name, PodSpec spec) {
    return kubelet.api().createPod(PodManifest.of(name, spec));
  }

  /** The period is long so that, however slow the machine, the sidecars get their turn. */
  private void delete(Pod pod) {
    kubelet.api().deletePod(pod.name(), pod.uid(), Duration.ofDays(1));
  }

  private PodStatus status(Pod pod) {
    return kubelet.api().getPod(pod.name()).orElseThrow().status();
  }

  private ContainerStatus app(Pod pod) {
    return status(pod).container("app").orElseThrow();
  }

  private void awaitRunning(Pod pod, int restarts) {
    awaitStatus(
        pod,
        status ->
            status
                .container("app")
                .filter(app -> app.isRunning() && app.restartCount() == restarts)
                .isPresent());
  }

  private void awaitStatus(Pod pod, Predicate<PodStatus> wanted) {
    soon().until(() -> status(pod), wanted);
  }

  private List<String> containersWith(PodEvent.Reason reason, Pod pod) {
    return events.stream()
        .filter(event -> event.reason() == reason && event.pod().equals(pod.uid()))
        .map(event -> event.container().orElseThrow())
        .toList();
  }

  /** The limit only keeps a hang from lasting for ever. */
  private static ConditionFactory soon() {
    return await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(5))
        .atMost(Duration.ofMinutes(2));
  }
}
